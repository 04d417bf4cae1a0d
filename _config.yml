title: Linear classifiers and neural networks
author: the lclib contributors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [".*", benchmarks, book, build, dist, docs, lclib, lcteach, "*.egg-info", node_modules, tests]

execute:
  # No execution cache: Sphinx runs only the notebooks that changed, and book/freshness.py makes
  # it run all of them when lclib's code changes.
  execute_notebooks: force
  raise_on_error: true
  show_tb: true
  stderr_output: error
  timeout: 300

parse:
  myst_enable_extensions: [dollarmath, deflist]

html:
  favicon: book/static/icon.svg
  extra_footer: Text under CC BY 4.0, code under the MIT licence. Data keeps its own terms.

latex:
  use_jupyterbook_latex: false

sphinx:
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.napoleon]
  local_extensions:
    book.extension: .
  recursive_update: true
  config:
    # Where the whole book is published. Links to pages that _toc.yml leaves out lead there.
    full_book: ""
    language: en
    html_static_path: [book/static]
    html_css_files: [book.css]
    html_js_files: [book.js]
    html_context: {default_mode: auto}
    html_theme_options:
      navbar_persistent: []
      pygments_light_style: github-light-high-contrast
      pygments_dark_style: github-dark-high-contrast
    myst_heading_anchors: 3
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    nb_ipywidgets_js: {}
    nb_mime_priority_overrides: [[html, application/vnd.jupyter.widget-view+json, null]]
    autodoc_member_order: bysource
    autodoc_typehints: none
    napoleon_use_ivar: true
    strip_signature_backslash: true  # or `weights_` loses its underscore
    default_role: literal
    toc_object_entries: false
