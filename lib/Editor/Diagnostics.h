// warplint's findings as the diagnostics and code actions of one document.

#ifndef WARPLINT_EDITOR_DIAGNOSTICS_H
#define WARPLINT_EDITOR_DIAGNOSTICS_H

#include "Editor/Document.h"
#include "Model/RunReport.h"

namespace warplint {

/// As the protocol numbers them.
enum class Severity { Error = 1, Warning = 2, Information = 3 };

/// What the editor and clangd agreed on.
struct ClientAbilities {
  ColumnUnit Unit = ColumnUnit::UTF16;
  bool ShowsRelatedLocations = false;
  /// Older clients take only commands in answer to a request for code actions.
  bool TakesCodeActions = false;
};

struct Annotations {
  llvm::json::Array Diagnostics;

  struct QuickFix {
    /// Where its diagnostic stands, from 0.
    int64_t Line;
    llvm::json::Value Action;
  };
  std::vector<QuickFix> Fixes;
};

/// A finding in an included header is shown at its first note in the document,
/// or else at the #include. A document that was not analysed whole says so.
Annotations annotate(const Document &Open, const RunReport &Run,
                     const ClientAbilities &Client);

} // namespace warplint

#endif
