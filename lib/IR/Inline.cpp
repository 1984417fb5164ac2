// Inlining goes in rounds. The first takes the direct calls. Each later one
// copies the simplified result, and enters the calls that folding has made
// known: late calls, and recursive ones.

#include "IR/Assertions.h"
#include "IR/LateCalls.h"
#include "IR/Transforms.h"
#include "IR/Verifier.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include <map>

namespace warplint::ir {
namespace {

/// Some 50 MB of IR.
constexpr size_t MaxValues = 800000;
/// Keeps the inliner's own recursion well inside a thread's stack.
constexpr unsigned MaxDepth = 512;
/// Enough to recurse once for each lane or bit.
constexpr unsigned MaxRounds = 34;
/// The recursive calls that are entered in all.
constexpr unsigned MaxRecursiveCalls = 128;
/// Those that only a run can end are entered for their sites: as often as a
/// block's size can be halved.
constexpr unsigned MaxOpenEndedCalls = 11;
/// The values that the later rounds may copy in all.
constexpr size_t MaxValuesCopied = 1000000;

bool isLateCall(const Instr &I) {
  return isLate(I, CallThroughPointer) || isLate(I, VirtualCall);
}

/// In a flat function, a Call is a recursive one that has yet to be entered.
bool isPending(const Instr &I) {
  return I.Code == Op::Call || isLateCall(I) || isLate(I, BindMethod);
}

/// Assembly takes an address as a number. Has a write to it forget the object
/// that the number was made from.
void aimClobbers(Function &F) {
  constexpr size_t MaxSteps = 64;
  for (Instr &I : F.Values) {
    if (I.Code != Op::Clobber || I.Imm || F[I.Operands[0]].Code != Op::Convert)
      continue;
    llvm::SmallSetVector<ValueId, 8> Sources;
    Sources.insert(F[I.Operands[0]].Operands[0]);
    for (size_t At = 0; At < std::min(Sources.size(), MaxSteps); ++At) {
      ValueId Pointer = Sources[At];
      if (F[Pointer].Ty != Type::Ptr) {
        if (F[Pointer].Code != Op::Load)
          Sources.insert(F[Pointer].Operands.begin(),
                         F[Pointer].Operands.end());
        continue;
      }
      while (F[Pointer].Code == Op::Offset)
        Pointer = F[Pointer].Operands[0];
      if (F[Pointer].isFloating())
        I.Operands[0] = Pointer;
      break;
    }
  }
}

class Inliner {
public:
  explicit Inliner(BodySource Bodies) : Bodies(Bodies) {}

  Flattened run(FunctionId Root) {
    Out.Frames.push_back({None, Root, 0});
    copyWhole(*(Entered[Root] = Bodies(Root)), 0);
    if (canEnterMore())
      enterPendingCalls();
    GivesUp = true;
    if (llvm::any_of(Out.Values, isPending))
      copyAgain();
    if (applyAssertions(Out))
      simplify(Out);
    aimClobbers(Out);
    assertValid(Out, Stage::Flattened);
    return {std::move(Out), std::move(LeftOut)};
  }

private:
  void copyWhole(const Function &Source, FrameId Frame) {
    Out.Blocks.emplace_back();
    // A helper's caller uses its result, and so the reads that it comes from.
    Instr Return{Op::Return};
    if (ValueId Result = copy(Source, Frame, {}); Result != None)
      Return.Operands = {Result};
    append(std::move(Return));
    simplify(Out);
  }

  /// Recursion that does not come to an end is not worth its size, so it starts
  /// afresh without the function that was left most often.
  void enterPendingCalls() {
    const Flattened First{Out, LeftOut};
    size_t Copied = 0;
    for (;;) {
      for (unsigned Round = 0;
           Round < MaxRounds && Copied < MaxValuesCopied && canEnterMore();
           ++Round) {
        Copied += Out.Values.size();
        copyAgain();
      }
      std::map<FunctionId, unsigned> Left;
      for (const Instr &I : Out.Values)
        if (I.Code == Op::Call && Unrolled.contains(I.Imm))
          ++Left[I.Imm];
      if (Left.empty())
        return;
      Endless.insert(llvm::max_element(Left, llvm::less_second())->first);
      Out = First.Body;
      LeftOut = First.LeftOut;
      Unrolled.clear();
      RecursiveCalls = OpenEndedCalls = 0;
    }
  }

  void copyAgain() {
    Function Flat = std::exchange(Out, {});
    Out.Frames = Flat.Frames;
    Resolver.emplace(Flat);
    copyWhole(Flat, None);
    Resolver.reset();
  }

  /// Whether folding may bring the recursion to an end.
  bool mayEnd(const Function &F, const Instr &Call) const {
    return !Endless.contains(Call.Imm) && RecursiveCalls < MaxRecursiveCalls &&
           llvm::any_of(
               Call.Operands,
               [&](ValueId Id) { return F[Id].Code == Op::Const; });
  }

  bool mayRecurse(const Function &F, const Instr &Call) const {
    if (GivesUp)
      return false;
    if (mayEnd(F, Call))
      return true;
    const Function *Body = Entered.lookup(Call.Imm);
    return OpenEndedCalls < MaxOpenEndedCalls && Body &&
           llvm::any_of(
               Body->Values,
               [](const Instr &I) { return I.Code == Op::Collective; });
  }

  bool canEnterMore() const {
    if (llvm::none_of(Out.Values, isPending))
      return false;
    LateCallResolver Finder(Out);
    return llvm::any_of(Out.Values, [&](const Instr &I) {
      return I.Code == Op::Call
                 ? mayRecurse(Out, I)
                 : isLateCall(I) && !Finder.targetsOf(I).Known.empty();
    });
  }

  /// Appends Callee to the last block and leaves the last block open where it
  /// returns. Gives the returned value, or None. With None for Frame, Callee is
  /// the result of an earlier round and keeps its frames.
  ValueId copy(const Function &Callee, FrameId Frame,
               llvm::ArrayRef<ValueId> Arguments) {
    uint32_t FirstSlot = Out.Slots.size();
    for (Slot Local : Callee.Slots) {
      if (Frame != None)
        Local.Frame = Frame;
      Out.Slots.push_back(Local);
    }
    std::vector<ValueId> NewValue(Callee.Values.size(), None), Copied;
    auto Clone = [&](ValueId Id) {
      Instr I = Callee[Id];
      if (Frame != None)
        I.Frame = Frame;
      if (I.Code == Op::Slot || I.Code == Op::Phi)
        I.Imm += FirstSlot;
      Copied.push_back(Out.add(std::move(I)));
      return NewValue[Id] = Copied.back();
    };
    for (ValueId Id = 0; Id < Callee.Values.size(); ++Id) {
      if (Callee[Id].Code == Op::Param && Frame != 0 && Frame != None)
        NewValue[Id] = argument(Callee[Id], Arguments);
      else if (Callee[Id].isFloating())
        Clone(Id);
    }

    // A call splits its block, so a block's copy has a first and a last part.
    std::vector<BlockId> First, Last;
    const Instr *Return = nullptr;
    for (const Block &Each : Callee.Blocks) {
      if (!First.empty())
        Out.Blocks.emplace_back();
      First.push_back(Out.Blocks.size() - 1);
      for (ValueId Id : Each.Body) {
        const Instr &I = Callee[Id];
        if (I.Code == Op::Return)
          Return = &I;
        else if (Frame == None && isPending(I))
          NewValue[Id] = pendingCall(Callee, I, NewValue);
        else if (I.Code == Op::Call)
          NewValue[Id] = call(translated(I, Frame, NewValue));
        else
          Out.Blocks.back().Body.push_back(Clone(Id));
      }
      Last.push_back(Out.Blocks.size() - 1);
    }

    for (ValueId Id : Copied)
      for (ValueId &Operand : Out[Id].Operands)
        Operand = NewValue[Operand];
    for (auto [Id, Each] : llvm::enumerate(Callee.Blocks)) {
      for (BlockId Pred : Each.Preds)
        Out.Blocks[First[Id]].Preds.push_back(Last[Pred]);
      for (BlockId Succ : Each.Succs)
        Out.Blocks[Last[Id]].Succs.push_back(First[Succ]);
    }
    if (!Return)
      Out.Blocks.emplace_back();
    return Return && !Return->Operands.empty() ? NewValue[Return->Operands[0]]
                                               : None;
  }

  ValueId append(Instr I) {
    Out.Blocks.back().Body.push_back(Out.add(std::move(I)));
    return Out.Blocks.back().Body.back();
  }

  /// Appends an instruction that stands where Call does.
  ValueId appendAt(const Instr &Call, Op Code, Type Ty,
                   llvm::ArrayRef<ValueId> Operands, uint8_t Flags = 0) {
    return append({Code,
                   Ty,
                   Flags,
                   Call.Frame,
                   Call.Loc,
                   0,
                   {Operands.begin(), Operands.end()}});
  }

  /// Types differ where a call was resolved in an uninstantiated template.
  ValueId convert(ValueId Value, Type To) {
    if (Value == None || Out[Value].Ty == Type::Void)
      return Out.floating(Op::Undef, To);
    return Out[Value].Ty == To ? Value
                               : append({Op::Convert, To, 0, 0, 0, 0, {Value}});
  }

  ValueId argument(const Instr &Param, llvm::ArrayRef<ValueId> Arguments) {
    return convert(Param.Imm < Arguments.size() ? Arguments[Param.Imm] : None,
                   Param.Ty);
  }

  Instr translated(Instr Call, FrameId Caller,
                   llvm::ArrayRef<ValueId> NewValue) {
    Call.Frame = Caller;
    // Only a backward goto can use a value that stands later.
    for (ValueId &Operand : Call.Operands)
      Operand = NewValue[Operand] != None ? NewValue[Operand]
                                          : Out.floating(Op::Undef, Type::I32);
    return Call;
  }

  /// A direct call. A recursive one waits for the next round.
  ValueId call(Instr Call) {
    if (Call.has(Presumed))
      return unknownCall(std::move(Call));
    unsigned Depth = 0;
    for (FrameId Up = Call.Frame; Up != None; Up = Out.Frames[Up].Parent) {
      if (Out.Frames[Up].Callee == Call.Imm)
        return append(std::move(Call));
      ++Depth;
    }
    if (Depth < MaxDepth)
      return enter(std::move(Call));
    LeftOut.push_back(Call.Imm);
    return unknownCall(std::move(Call));
  }

  ValueId enter(Instr Call) {
    FunctionId Callee = Call.Imm;
    const Function *Body = Bodies(Callee);
    if (Body && Out.Values.size() < MaxValues) {
      Entered[Callee] = Body;
      Out.Frames.push_back({Call.Frame, Callee, Call.Loc});
      ValueId Result = copy(*Body, Out.Frames.size() - 1, Call.Operands);
      return Call.Ty == Type::Void ? None : convert(Result, Call.Ty);
    }
    if (Body)
      LeftOut.push_back(Callee);
    return unknownCall(std::move(Call));
  }

  /// ReadOnly has a bit for each operand that nothing is written through.
  ValueId unknownCall(Instr Call, uint64_t ReadOnly = 0) {
    for (ValueId Operand : Call.Operands) {
      if (Out[Operand].Ty == Type::Ptr && !(ReadOnly & 1))
        appendAt(Call, Op::Clobber, Type::Void, Operand, Presumed);
      ReadOnly >>= 1;
    }
    Call.Code = Op::External;
    Call.Flags = Varying | MaySynchronise;
    return append(std::move(Call));
  }

  ValueId pendingCall(const Function &Flat, const Instr &Old,
                      llvm::ArrayRef<ValueId> NewValue) {
    Instr Call = translated(Old, Old.Frame, NewValue);
    if (isLate(Old, BindMethod))
      return GivesUp ? None : append(std::move(Call));
    if (isLateCall(Old)) {
      assert(Resolver && "only a later round has pending calls");
      LateTargets Targets = GivesUp ? LateTargets{{}, /*IsComplete=*/false}
                                    : Resolver->targetsOf(Old);
      for (LateTargets::Target &Each : Targets.Known)
        Each.Key = NewValue[Each.Key];
      return Targets.Known.empty() && !GivesUp
                 ? append(std::move(Call))
                 : lateCall(std::move(Call), Targets);
    }
    if (mayRecurse(Flat, Old)) {
      if (mayEnd(Flat, Old)) {
        ++RecursiveCalls;
        Unrolled.insert(Call.Imm);
      } else {
        ++OpenEndedCalls;
      }
      return enter(std::move(Call));
    }
    if (!GivesUp)
      return append(std::move(Call));
    LeftOut.push_back(Call.Imm);
    return unknownCall(std::move(Call));
  }

  void link(BlockId From, BlockId To) {
    Out.Blocks[From].Succs.push_back(To);
    Out.Blocks[To].Preds.push_back(From);
  }

  BlockId startBlock() {
    Out.Blocks.emplace_back();
    return Out.Blocks.size() - 1;
  }

  /// Tests for each target in turn, as a chain of `if` and `else` would.
  ValueId lateCall(Instr Call, const LateTargets &Targets) {
    uint64_t ReadOnly = Out[Call.Operands[ReadOnlyOperand]].Imm;
    ValueId Tested =
        isLate(Call, VirtualCall)
            ? Call.Operands[FirstLateArgument +
                            Out[Call.Operands[ObjectPositionOperand]].Imm]
            : Call.Operands[SelectorOperand];
    Call.Operands.erase(Call.Operands.begin(),
                        Call.Operands.begin() + FirstLateArgument);
    Call.Code = Op::Call;
    Call.Flags = 0;
    size_t Arms = Targets.Known.size() + !Targets.IsComplete;
    llvm::SmallVector<BlockId> Ends;
    llvm::SmallVector<ValueId> Results;
    for (size_t At = 0; At < Arms; ++At) {
      BlockId Test = Out.Blocks.size() - 1;
      if (At + 1 < Arms) {
        ValueId IsIt =
            appendAt(Call, Op::Eq, Type::Bool, {Tested, Targets.Known[At].Key});
        appendAt(Call, Op::Branch, Type::Void, IsIt);
        link(Test, startBlock());
      }
      bool IsKnown = At < Targets.Known.size();
      Call.Imm =
          IsKnown ? Targets.Known[At].Function : uint64_t(Call.Loc) << 32;
      Results.push_back(IsKnown ? call(Call) : unknownCall(Call, ReadOnly));
      appendAt(Call, Op::Jump, Type::Void, {});
      Ends.push_back(Out.Blocks.size() - 1);
      if (At + 1 < Arms)
        link(Test, startBlock());
    }
    BlockId Join = startBlock();
    for (BlockId End : Ends)
      link(End, Join);
    if (Call.Ty == Type::Void)
      return None;
    ValueId Result = appendAt(Call, Op::Phi, Call.Ty, Results);
    Out[Result].Imm = Out.Slots.size();
    Out.Slots.push_back({0, Slot::Plain, Call.Frame, Call.Loc});
    return Result;
  }

  BodySource Bodies;
  Function Out;
  llvm::SmallVector<FunctionId> LeftOut;
  /// For the function that a later round copies.
  std::optional<LateCallResolver> Resolver;
  llvm::DenseMap<FunctionId, const Function *> Entered;
  unsigned RecursiveCalls = 0, OpenEndedCalls = 0;
  /// The functions whose recursive calls have been entered, and may not be.
  llvm::DenseSet<FunctionId> Unrolled, Endless;
  /// In the last round, what is still pending becomes an unknown call.
  bool GivesUp = false;
};

} // namespace

Flattened flatten(FunctionId Root, BodySource Bodies) {
  return Inliner(Bodies).run(Root);
}

} // namespace warplint::ir
