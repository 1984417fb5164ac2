#include "Analysis/Members.h"
#include "IR/Arithmetic.h"

namespace warplint {
using namespace ir;

/// Any other offset may lead back to an earlier member.
static bool isUnsignedMultiple(const Function &F, ValueId Bytes) {
  const Instr &I = F[Bytes];
  return I.Code == Op::Mul && F[I.Operands[0]].Code == Op::Convert &&
         llvm::is_contained({Type::U8, Type::U16, Type::U32},
                            F[F[I.Operands[0]].Operands[0]].Ty);
}

std::optional<MemberRange> memberWrittenBy(const FunctionFacts &Facts,
                                           ValueId Write) {
  const Function &F = Facts.F;
  const Instr &I = F[Write];
  assert(I.writesMemory() && "no write");
  uint64_t Length = lengthOf(F, I);
  uint64_t Begin = 0, Slack = 0;
  bool IsOpenEnded = false;
  const Instr *Address = &F[I.Operands[0]];
  for (; Address->Code == Op::Offset; Address = &F[Address->Operands[0]]) {
    if (std::optional<uint64_t> Bytes = F.constant(Address->Operands[1]))
      Begin += *Bytes;
    else if (Address->has(InMember))
      Slack += Address->Imm;
    else if (isUnsignedMultiple(F, Address->Operands[1]))
      IsOpenEnded = true;
    else
      return std::nullopt;
  }
  if (!Length || Address->Code != Op::Global)
    return std::nullopt;
  const Global &Variable = Facts.M.Globals[Address->Imm];
  if (Variable.Where != Space::Shared || !Variable.Strides.empty() ||
      Begin >= Variable.Size)
    return std::nullopt;
  return MemberRange{uint32_t(Address->Imm), Begin,
                     IsOpenEnded ? Variable.Size : Begin + Slack + Length};
}

} // namespace warplint
