// The user's source, as far as a finding needs it.

#ifndef WARPLINT_CHECKS_SOURCEVIEW_H
#define WARPLINT_CHECKS_SOURCEVIEW_H

#include "IR/IR.h"
#include "Model/Finding.h"

namespace warplint {

class SourceView {
public:
  virtual ~SourceView() = default;

  virtual Location locate(ir::SourceRef Where) const = 0;
  virtual bool isUserCode(ir::SourceRef Where) const = 0;
  /// The source from one token to another, on one line; empty if it is long or
  /// cannot be told.
  virtual std::string quote(ir::SourceRef First, ir::SourceRef Last) const = 0;
};

} // namespace warplint

#endif
