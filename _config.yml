title: Drawing the Line
project: Drawing the Line

# The owner's to fill in, with `license` at the end (docs/publishing.md).
author: ""
copyright: ""

# To publish, fill in these two (docs/publishing.md).
html:
  baseurl: ""  # the site's public address, with a final slash
repository:
  url: ""  # the book's repository on GitHub
  branch: main

exclude_patterns: [".*", venv, node_modules, code, docs, notebooks, tests]

# bookbuild.running runs the chapters and hands myst-nb the outputs.
execute:
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

bibtex_bibfiles: [book/references.bib]

# bookbuild.pdf designs the PDF.
latex:
  use_jupyterbook_latex: false

sphinx:
  local_extensions:
    bookbuild: code
  recursive_update: true
  config:
    language: en
    license: ""
    include_patterns: ["book/**.md"]
