// Finds sections in SEARCH_INDEX, which tools/site/search.py writes.
(() => {
  // Spaces and punctuation never decide a match: people type "ROC曲线" for "ROC 曲线",
  // "auc_ci()" for "auc_ci", and "DeLong's test" for "DeLong’s test" or "DeLong test".
  const GAP = "(?:['’]s)?[\\s\\p{P}]?";
  const letters = (text) => text.toLowerCase().replace(/['’]s\b/g, "").match(/[\p{L}\p{N}]/gu) ?? [];
  const spelling = (name) => (/^\w/.test(name) ? "(?<![a-z\\d])" : "") + letters(name).join(GAP);
  const wholeWord = (name) =>
    (/^\w/.test(name) ? "\\b" : "") + letters(name).join(GAP) + (/\w$/.test(name) ? "\\b" : "");
  const anyOf = (spellings) => new RegExp(spellings.join("|"), "giu");

  // The course's terms in the query, each with its other names. They may overlap, as
  // ROC曲线 and 曲线下面积 do in ROC曲线下面积.
  function termsIn(query) {
    const found = SEARCH_INDEX.synonyms.flatMap((names) =>
      [...query.matchAll(anyOf(names.map(wholeWord).sort((a, b) => b.length - a.length)))].map(
        ({ 0: text, index }) => ({ text, start: index, end: index + text.length, names }),
      ),
    );
    const covers = (a, b) => a.start <= b.start && b.end <= a.end;
    return found
      .filter((term, at) => !found.some((b, i) => covers(b, term) && (i < at || !covers(term, b))))
      .map((term) => ({
        ...term,
        names: found.filter((same) => covers(same, term)).flatMap((same) => same.names),
      }));
  }

  // The terms, and then the other words. The browser knows where Chinese words end.
  function wordsIn(query) {
    const terms = termsIn(query);
    const rest = query
      .replace(/[^]/g, (c, at) => (terms.some((t) => t.start <= at && at < t.end) ? " " : c))
      .replace(/['’]s\b|\.(?=[a-z])/gi, " ");
    const others = [...new Intl.Segmenter("zh", { granularity: "word" }).segment(rest)]
      .map(({ segment }) => ({ text: segment, names: [] }))
      .filter(({ text }) => letters(text).length);
    return [...terms, ...others].map(({ text, names }) => ({
      size: letters(text).length,
      // An abbreviation, such as AP, is not the start of a longer word.
      pattern: anyOf([spelling(text), ...names.map((n) => (n.length > 3 ? spelling : wholeWord)(n))]),
    }));
  }

  // A section must have half of what was typed, counted in letters. More ranks higher.
  function score(place, words, phrase) {
    const count = (text, each) => text.match(each)?.length ?? 0;
    const points = (each) => 10 * count(place.title, each) + Math.min(count(place.text, each), 8);
    const sum = (of) => words.reduce((total, word) => total + word.size * of(word.pattern), 0);
    const mean = (of) => sum(of) / sum(() => 1);
    const share = mean((each) => points(each) > 0);
    const pageBonus = 10 * mean((each) => count(place.page, each) > 0);
    const weight = place.url.startsWith("notebooks") ? 2 : 1;
    const isNamed = letters(place.title).join("") === letters(query.split(".").at(-1)).join("");
    const phraseBonus = words.length > 1 && points(phrase) ? 20 + points(phrase) : 0;
    const total = weight * (mean(points) + phraseBonus + pageBonus) + 100 * isNamed;
    return share >= 0.5 ? share ** 2 * total : 0;
  }

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  function excerpt(text, patterns) {
    const [found] = patterns.flatMap((each) => [...text.matchAll(each)]);
    if (!found) return element("p", text.slice(0, 160));
    const end = found.index + found[0].length;
    const before = text.slice(Math.max(0, found.index - 60), found.index);
    return element("p", "…", before, element("mark", found[0]), text.slice(end, end + 100), "…");
  }

  const typed = (new URLSearchParams(location.search).get("q") ?? "").trim();
  const query = typed.normalize("NFKC");
  const words = wordsIn(query);
  const phrase = anyOf([spelling(query)]);
  const patterns = [phrase, ...words.map((word) => word.pattern)];
  const results = SEARCH_INDEX.places
    .map((place) => ({ ...place, score: score(place, words, phrase) }))
    .filter((place) => place.score)
    .sort((a, b) => b.score - a.score)
    .slice(0, 40);
  for (const place of results) {
    const link = element("a", [...new Set([place.page, place.title])].join(" › "));
    link.href = place.url;
    const item = element("li", link, excerpt(place.text, patterns));
    document.querySelector("#search-results").append(item);
  }
  document.querySelector("#nothing-found").hidden = !typed || results.length > 0;
  document.querySelector(".bd-search-container input").value = typed;
})();
