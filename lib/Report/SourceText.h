// The lines of the user's files, for quoting them and for counting columns.

#ifndef WARPLINT_REPORT_SOURCETEXT_H
#define WARPLINT_REPORT_SOURCETEXT_H

#include "Checks/Finding.h"
#include "llvm/ADT/StringMap.h"

namespace warplint {

/// Lines and columns count from 1. A column in UTF-16 units is what editors and
/// SARIF expect.
struct Position {
  unsigned Line = 1;
  unsigned Column = 1;
};

/// Reads each file once, when first asked.
class SourceText {
public:
  /// Uses Text for Path, whatever the disk holds.
  void set(llvm::StringRef Path, std::string Text);

  /// Without its line end or a byte order mark. None if there is no such line.
  std::optional<llvm::StringRef> line(llvm::StringRef Path, unsigned Number);

  /// The part of Where's line that stands before it.
  llvm::StringRef textBefore(const Location &Where);

  /// The word or the single character at Where.
  llvm::StringRef tokenAt(const Location &Where);

  /// Where, moved on by Skip bytes, with the column in UTF-16 units.
  Position utf16Position(const Location &Where, unsigned Skip = 0);

private:
  struct File {
    std::string Text;
    std::vector<size_t> LineStarts;
    /// Clang counts a UTF-8 byte order mark in the columns of line 1.
    size_t MarkLength = 0;

    size_t offsetOf(const Location &Where) const;
    size_t textStart(unsigned Line) const;
  };

  const File &load(llvm::StringRef Path);

  llvm::StringMap<File> Files;
};

} // namespace warplint

#endif
