"""resave.py FORM SOURCE TARGET: saves a source file as some editors do."""

import sys
from pathlib import Path

form, source, target = sys.argv[1:]
text = Path(source).read_text()
# In GBK, the second byte of this character is a backslash.
ends_in_backslash = b"\xd5\x5c".decode("gbk")
forms = {
    "crlf": lambda: text.replace("\n", "\r\n").encode(),
    "cr": lambda: text.replace("\n", "\r").encode(),
    "bom": lambda: text.encode("utf-8-sig"),
    "latin-1": lambda: text.replace("\n", " Größe\n", 1).encode("latin-1"),
    "gbk": lambda: text.replace("\n", ends_in_backslash + "\n", 1).encode("gbk"),
    "utf-16-le": lambda: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16-be": lambda: ("\ufeff" + text.replace("\n", " 核\n", 1)).encode("utf-16-be"),
}
Path(target).write_bytes(forms[form]())
