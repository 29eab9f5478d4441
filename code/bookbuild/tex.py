"""What the PDF needs on Debian. ``python -m bookbuild.tex`` prints it."""

DEBIAN_PACKAGES = (
    "texlive-xetex latexmk texlive-fonts-recommended fonts-texgyre "
    "fonts-texgyre-math librsvg2-bin"
)

if __name__ == "__main__":
    print(DEBIAN_PACKAGES)
