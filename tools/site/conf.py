"""Sphinx's settings for the website."""

from docutils import nodes
from docutils.utils.math.latex2mathml import tex2mathml
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.writers.html5 import HTML5Translator

from coursekit.text.language import current_language
from coursekit.workspace.contents import in_edition
from helpers.translation import _
from tools.site.pages import ROOT

LANGUAGE_NAMES = {"en": "English", "zh": "中文"}

language = {"en": "en", "zh": "zh_CN"}[current_language()]
project = html_title = "evalcourse"
extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "tools.site.search",
]
nb_execution_mode = "off"
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3
autodoc_typehints = "none"  # the docstrings give the types in words
default_role = "py:obj"
# As variables, "estimate, low, high" would be taken for one name and its type.
napoleon_custom_sections = [("Attributes", "params_style")]
napoleon_use_rtype = False

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "footer_content_items": [],
    "navbar_persistent": [],
    "article_header_end": ["language-switch", "article-header-buttons"],
}
html_context = {"default_mode": "auto"}
html_static_path = ["static"]
html_css_files = ["course.css"]
html_js_files = ["controls.js", "figures.js"]
templates_path = ["templates"]
html_copy_source = html_use_index = False
html_search_language = "en"  # for an index that search.js replaces
html_math_renderer = "mathml"


def write_mathml(translator: HTML5Translator, node: nodes.Element) -> None:
    """Browsers draw MathML themselves, so formulas need no script and no network."""
    as_block = isinstance(node, nodes.math_block)
    translator.body.append(tex2mathml(node.astext(), as_block))
    raise nodes.SkipNode


def add_to_page(
    app: Sphinx, name: str, template: str, context: dict[str, object], tree: object
) -> None:
    """Give the templates their own words, and this page in the other language."""
    context["nothing_found"] = _("Nothing was found. Try fewer or other words.")
    if app.config.other_edition:
        other = "zh" if current_language() == "en" else "en"
        english = ROOT / name.replace("/zh/", "/")
        found = [
            in_edition(path, other) for path in english.parent.glob(f"{english.name}.*")
        ]
        page = found[0].relative_to(ROOT).with_suffix("").as_posix() if found else name
        context["other_edition"] = {
            "language": other,
            "name": LANGUAGE_NAMES[other],
            "page": f"{app.config.other_edition}/{page}.html",
        }


def add_own_words(app: Sphinx, config: Config) -> None:
    config.nb_code_prompt_show = _("Show the Python code")
    config.nb_code_prompt_hide = _("Hide the Python code")
    sign = {"data-sign": _("Scroll sideways to see the rest.")}
    config.html_js_files.append(("scrolling.js", sign))


def setup(app: Sphinx) -> None:
    app.connect("config-inited", add_own_words)
    app.add_config_value("other_edition", "", "html")  # its folder, seen from this one
    app.connect("html-page-context", add_to_page)
    renderer = (write_mathml, None)
    app.add_html_math_renderer("mathml", renderer, renderer)
