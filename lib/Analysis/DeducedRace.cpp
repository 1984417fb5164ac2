#include "Analysis/DeducedRace.h"
#include "IR/Arithmetic.h"

namespace warplint {
using namespace ir;

std::optional<FixedPlace> fixedPlaceOf(const FunctionFacts &Facts,
                                       ValueId Access) {
  const Function &F = Facts.F;
  const Instr &I = F[Access];
  unsigned Bytes = lengthOf(F, I);
  if (!Bytes || I.Code == Op::Clobber || I.has(Presumed))
    return std::nullopt;
  int64_t Offset = 0;
  const Instr *Address = &F[I.Operands[0]];
  for (; Address->Code == Op::Offset && F.constant(Address->Operands[1]);
       Address = &F[Address->Operands[0]])
    Offset += int64_t(F[Address->Operands[1]].Imm);
  if (Address->Code != Op::Global ||
      Facts.M.Globals[Address->Imm].Where != Space::Shared)
    return std::nullopt;
  return FixedPlace{uint32_t(Address->Imm), Offset, Bytes};
}

} // namespace warplint
