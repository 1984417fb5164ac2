#include "Analysis/Members.h"
#include "IR/Arithmetic.h"

namespace warplint {
using namespace ir;

std::optional<MemberRange> memberWrittenBy(const FunctionFacts &Facts,
                                           ValueId Write) {
  const Function &F = Facts.F;
  const Instr &I = F[Write];
  assert(I.writesMemory() && "no write");
  uint64_t Length =
      I.Code == Op::Store || I.Code == Op::Atomic ? sizeOf(F[I.Operands[1]].Ty)
      : llvm::is_contained({Op::Copy, Op::Zero, Op::Clobber}, I.Code) ? I.Imm
                                                                      : 0;
  uint64_t Begin = 0, Slack = 0;
  bool IsOpenEnded = false;
  const Instr *Address = &F[I.Operands[0]];
  for (; Address->Code == Op::Offset; Address = &F[Address->Operands[0]]) {
    if (std::optional<uint64_t> Bytes = F.constant(Address->Operands[1]))
      Begin += *Bytes;
    else if (Address->has(InMember))
      Slack += Address->Imm;
    else
      IsOpenEnded = true;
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
