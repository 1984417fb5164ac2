// Code that is meant for another vendor's GPU or another programming model.

#ifndef WARPLINT_SCAN_OTHERVENDORS_H
#define WARPLINT_SCAN_OTHERVENDORS_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace warplint {

/// Whether the macro or the flag selects such code.
bool isForeign(llvm::StringRef Name);

/// In a source that a build passes through Jinja, blanks what stands under
/// `{% if is_rocm %}` and its like. Lines keep their lengths.
void blankForeignJinjaArms(std::string &Text);

} // namespace warplint

#endif
