#include "Frontend/AnalyseUnit.h"
#include "Engine/CheckProgram.h"
#include "Frontend/ClangProgram.h"

namespace warplint {

UnitReport analyseUnit(clang::ASTContext &Context,
                       const CheckSelection &Selection) {
  ClangProgram Source(Context);
  return checkProgram(Source, Selection);
}

} // namespace warplint
