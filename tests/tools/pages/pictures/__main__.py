from tests.tools.pages import chapters
from tests.tools.pages.pictures import drawn, path

if __name__ == "__main__":
    for name in chapters.names():
        path(name).write_text(drawn(name), encoding="utf-8", newline="\n")
