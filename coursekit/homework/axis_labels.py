"""Read which quantities an axis label names, in English or Chinese."""

import re
import unicodedata

_RATE = r"s?\W*(?:rate|fraction|proportion|ratio)"
NAMES = {
    "tpr": r"sensitiv|recall|true\W*positive|tp[rf]\b|hit rate"
    r"|灵敏|敏感|真阳|真正|召回|查全",
    "fpr": r"false\W*(?:positive|alarm)|fp[rf]\b|假阳|假正|误诊|误报",
    "tnr": rf"specifi?ci|spec\b|true\W*negative{_RATE}|tnr\b|特异|真阴性?率",
    "fnr": rf"false\W*negative{_RATE}|fnr\b|miss rate|假阴性?率|漏诊|漏报",
    "other": r"precision|predictive|[pn]pv\b|accuracy|f1\b|mcc\b|prevalence|error rate"
    r"|likelihood|false\W*discovery|fdr\b|精确|精准|精度|查准|准确|正确率|预测值|患病率"
    r"|错误率|似然比",
}
OPPOSITES = {"tpr": "fnr", "fnr": "tpr", "fpr": "tnr", "tnr": "fpr"}
_ONE_MINUS = r"(?:1|100|one)\W*?(?:[-‐‑−–—]|minus|减去?)\W*(?:the )?"
# These can stand beside a right name, as in "Sensitivity at each threshold".
_WRONG_ALONE = re.compile(r"threshold|cut\W*off|auc|score|阈值|截断|分数|曲线下面积")


def quantities(label: str) -> set[str]:
    """The keys of `NAMES` that a label names.

    Examples
    --------
    >>> quantities("假阳性率（1 − specificity）")
    {'fpr'}
    """
    text = unicodedata.normalize("NFKC", label).lower()
    text = re.sub(r"\\[a-z]+|_", " ", text)  # TeX commands, and variables' names
    text = re.sub(r"(?<=[a-z])(?=[^\x00-\x7f])", " ", text)  # Chinese has no spaces
    named = {
        OPPOSITES.get(key, key) if found[1] else key
        for key, names in NAMES.items()
        for found in re.finditer(f"({_ONE_MINUS})?(?:{names})", text)
    }
    return named or ({"other"} if _WRONG_ALONE.search(text) else set())
