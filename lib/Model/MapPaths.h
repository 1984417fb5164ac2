// Respells every path in a report.

#ifndef WARPLINT_MODEL_MAPPATHS_H
#define WARPLINT_MODEL_MAPPATHS_H

#include "Model/RunReport.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace warplint {

using PathMapper = llvm::function_ref<std::string(llvm::StringRef)>;
void mapPaths(UnitReport &Unit, PathMapper Map);
void mapPaths(FileReport &File, PathMapper Map);

} // namespace warplint

#endif
