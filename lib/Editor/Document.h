// A file that is open in the editor.

#ifndef WARPLINT_EDITOR_DOCUMENT_H
#define WARPLINT_EDITOR_DOCUMENT_H

#include "Report/SourceLines.h"
#include "llvm/Support/JSON.h"

namespace warplint {

struct Document {
  /// As the editor spells it.
  std::string Uri;
  /// With symbolic links resolved, as in reports.
  std::string Path;
  std::string Text;
  std::optional<int64_t> Version;

  /// Applies one of didChange's contentChanges.
  void apply(const llvm::json::Value &Change, ColumnUnit Unit);
};

/// None unless it is a "file:" URI.
std::optional<std::string> pathOfUri(llvm::StringRef Uri);

} // namespace warplint

#endif
