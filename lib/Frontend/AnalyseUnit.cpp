#include "Frontend/AnalyseUnit.h"

namespace warplint {

UnitReport analyseUnit(clang::ASTContext &, const CheckSelection &) {
  return {};
}

} // namespace warplint
