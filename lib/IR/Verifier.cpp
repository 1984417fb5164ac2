#include "IR/Verifier.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

namespace warplint::ir {
namespace {

bool hasValidOperandCount(const Instr &I) {
  size_t Count = I.Operands.size();
  switch (I.Code) {
  case Op::Phi:
  case Op::Opaque:
  case Op::Free:
  case Op::Call:
  case Op::External:
    return true;
  case Op::Return:
    return Count <= 1;
  case Op::Convert:
  case Op::Bitcast:
  case Op::Load:
  case Op::Zero:
  case Op::Clobber:
  case Op::Branch:
    return Count == 1;
  case Op::Math:
    return Count == 1 || Count == 2;
  case Op::Store:
  case Op::Copy:
  case Op::Transfer:
  case Op::Scratch:
    return Count == 2;
  case Op::Atomic:
    return Count == 2 || Count == 3;
  case Op::Collective:
    return Count == CollectiveOperandCount;
  case Op::Launch:
    return Count >= ArgumentOperands;
  default:
    return Count == (I.isArithmetic() ? 2 : 0);
  }
}

size_t successorCount(Op Terminator) {
  return Terminator == Op::Branch ? 2 : Terminator == Op::Jump ? 1 : 0;
}

/// Each method gives what is wrong, or null.
class Verifier {
public:
  Verifier(const Function &F, Stage At)
      : F(F), At(At), IsPlaced(F.Values.size()) {}

  std::optional<std::string> run() {
    if (F.Blocks.empty() || !F.Blocks[0].Preds.empty())
      return "the entry is missing or has a predecessor";
    for (auto Method : {&Verifier::checkBody, &Verifier::checkEdges,
                        &Verifier::checkInstructions})
      for (BlockId Id = 0; Id < F.Blocks.size(); ++Id)
        if (const char *Defect = (this->*Method)(Id))
          return ("b" + llvm::Twine(Id) + ": " + Defect).str();
    return std::nullopt;
  }

private:
  const char *checkBody(BlockId Where) {
    const Block &Here = F.Blocks[Where];
    if (Here.Body.empty())
      return "the block is empty";
    bool IsPastPhis = false;
    for (ValueId Id : Here.Body) {
      if (Id >= F.Values.size() || F[Id].isFloating())
        return "it lists something that is no instruction";
      if (IsPlaced[Id])
        return "an instruction stands in two places";
      IsPlaced[Id] = true;
      if (F[Id].isTerminator() != (Id == Here.Body.back()))
        return "a terminator must stand last, and only there";
      if (F[Id].Code == Op::Phi && IsPastPhis)
        return "a phi follows another instruction";
      IsPastPhis |= F[Id].Code != Op::Phi;
    }
    return nullptr;
  }

  const char *checkEdges(BlockId Where) {
    const Block &Here = F.Blocks[Where];
    Op Terminator = F.terminator(Where).Code;
    if (Here.Succs.size() != successorCount(Terminator))
      return "the successors do not fit the terminator";
    if (Terminator == Op::Return && Where + 1 != F.Blocks.size())
      return "a return stands before the last block";
    if (Where != 0 && Here.Preds.empty())
      return "nothing leads to the block";
    auto Lists = [&](BlockId Other, auto Block::*Edges) {
      return Other < F.Blocks.size() &&
             llvm::is_contained(F.Blocks[Other].*Edges, Where);
    };
    if (!llvm::all_of(Here.Succs,
                      [&](BlockId Id) { return Lists(Id, &Block::Preds); }) ||
        !llvm::all_of(Here.Preds,
                      [&](BlockId Id) { return Lists(Id, &Block::Succs); }))
      return "an edge is listed at one end only";
    return nullptr;
  }

  const char *checkInstructions(BlockId Where) {
    for (ValueId Id : F.Blocks[Where].Body) {
      const Instr &I = F[Id];
      if (!hasValidOperandCount(I))
        return "an instruction has the wrong number of operands";
      if (I.Code == Op::Phi &&
          I.Operands.size() != F.Blocks[Where].Preds.size())
        return "a phi needs one operand for each predecessor";
      if (const char *Defect = checkOperands(I))
        return Defect;
      if (At == Stage::Flattened && I.Code == Op::Call)
        return "a call is left after inlining";
      if (At == Stage::Flattened && I.Frame >= F.Frames.size())
        return "an instruction belongs to no frame";
    }
    return nullptr;
  }

  const char *checkOperands(const Instr &I) const {
    for (ValueId Id : I.Operands) {
      if (Id >= F.Values.size() || !(IsPlaced[Id] || F[Id].isFloating()))
        return "an operand is defined nowhere";
      if (F[Id].Code == Op::Slot && F[Id].Imm >= F.Slots.size())
        return "an operand names no local";
    }
    if (I.Code == Op::Branch && F[I.Operands[0]].Ty != Type::Bool)
      return "a branch's condition is no bool";
    if (I.Code == Op::Collective && F[I.Operands[MaskOperand]].Ty != Type::U32)
      return "a mask is no u32";
    return nullptr;
  }

  const Function &F;
  Stage At;
  std::vector<bool> IsPlaced;
};

} // namespace

std::optional<std::string> findDefect(const Function &F, Stage At) {
  return Verifier(F, At).run();
}

void assertValid([[maybe_unused]] const Function &F,
                 [[maybe_unused]] Stage At) {
#ifndef NDEBUG
  if (std::optional<std::string> Defect = findDefect(F, At))
    llvm::report_fatal_error(llvm::Twine("broken IR: ") + *Defect);
#endif
}

} // namespace warplint::ir
