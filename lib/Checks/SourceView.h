// The user's source, as far as a finding needs it.

#ifndef WARPLINT_CHECKS_SOURCEVIEW_H
#define WARPLINT_CHECKS_SOURCEVIEW_H

#include "IR/IR.h"
#include "Model/Finding.h"

namespace warplint {

/// A new statement, to stand before the one that holds a position.
struct Insertion {
  ir::FunctionId Function;
  ir::SourceRef Before;
  /// A position that the old statement must not hold too, or 0.
  ir::SourceRef Outside;
  llvm::StringRef Text;
};

class SourceView {
public:
  virtual ~SourceView() = default;

  virtual Location locate(ir::SourceRef Where) const = 0;
  virtual bool isUserCode(ir::SourceRef Where) const = 0;
  /// The source from one token to another, on one line; empty if it is long or
  /// cannot be told.
  virtual std::string quote(ir::SourceRef First, ir::SourceRef Last) const = 0;
  /// Nothing in a template, in a macro or where braces are missing.
  virtual std::optional<Replacement>
  insertStatement(const Insertion &Wanted) const = 0;
};

} // namespace warplint

#endif
