#include "Engine/HostPrograms.h"
#include "Engine/Dump.h"
#include "IR/LateCalls.h"
#include "IR/Transforms.h"
#include "Model/StageTimer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {
using namespace ir;

/// Some 500 MB of host programs are kept for the kernels to come.
constexpr uint64_t MaxValuesKept = 1'000'000;

llvm::SmallVector<ValueId> sourcesOf(const Function &F, ValueId Value) {
  llvm::SmallVector<ValueId> Sources;
  llvm::SmallSetVector<ValueId, 8> Visited;
  Visited.insert(Value);
  for (size_t At = 0; At < Visited.size(); ++At) {
    const Instr &I = F[Visited[At]];
    if (I.Code == Op::Phi || I.Code == Op::Convert)
      Visited.insert(I.Operands.begin(), I.Operands.end());
    else if (I.Code != Op::Undef)
      Sources.push_back(Visited[At]);
  }
  return Sources;
}

void HostPrograms::aimAt(llvm::ArrayRef<Launcher> Launchers) {
  llvm::DenseSet<FunctionId> Next;
  for (const Launcher &Each : Launchers)
    Next.insert(Each.Id);
  if (Next != Above)
    Narrowed.clear();
  Above = std::move(Next);
  if (ValuesKept > MaxValuesKept) {
    Whole.clear();
    ValuesKept = 0;
  }
}

static void makeParametersOpaque(Function &F, const Signature &Root) {
  std::vector<ValueId> &Entry = F.Blocks[0].Body;
  for (auto [Id, I] : llvm::enumerate(F.Values))
    if (I.Code == Op::Param && !Root.Parameters[I.Imm].FromTemplate) {
      I.Code = Op::Opaque;
      I.Imm += FirstOpaqueParameter;
      Entry.insert(Entry.begin(), Id);
    }
}

/// A kernel that launches another is run as one thread.
static void makeCollectivesOpaque(Function &F) {
  for (Instr &I : F.Values)
    if (I.Code == Op::Collective) {
      I.Code = Op::External;
      I.Flags = Varying;
      I.Operands.clear();
    }
}

/// Appends to Body the loads of a launch's arguments, if its kernel is known.
static void loadArguments(Function &F, const Module &M, ValueId Launch,
                          std::vector<ValueId> &Body) {
  ValueId Array = F[Launch].Operands.pop_back_val();
  F[Launch].Imm = 0;
  llvm::SmallVector<ValueId> Kernels =
      sourcesOf(F, F[Launch].Operands[KernelOperand]);
  if (Kernels.empty() || F[Kernels[0]].Code != Op::Function)
    return;
  auto Append = [&](Op Code, Type Ty, llvm::SmallVector<ValueId, 4> Operands) {
    return Body.emplace_back(F.add(
        {Code, Ty, 0, F[Launch].Frame, F[Launch].Loc, 0, std::move(Operands)}));
  };
  // Kernels that share an array of arguments take the same ones.
  for (auto [Position, Param] :
       llvm::enumerate(M.Signatures[F[Kernels[0]].Imm].Parameters)) {
    if (Param.FromTemplate)
      break;
    ValueId Bytes = F.floating(Op::Const, Type::I64, 8 * Position);
    ValueId Argument = Append(Op::Load, Type::Ptr,
                              {Append(Op::Offset, Type::Ptr, {Array, Bytes})});
    if (!Param.AggregateSize)
      Argument = Append(Op::Load, Param.Ty, {Argument});
    F[Launch].Operands.push_back(Argument);
  }
}

static void expandArgumentArrays(Function &F, const Module &M) {
  auto TakesArray = [](const Instr &I) {
    return I.Code == Op::Launch && I.Imm == LaunchWithAddresses;
  };
  if (llvm::none_of(F.Values, TakesArray))
    return;
  for (Block &Each : F.Blocks)
    for (ValueId Id : std::exchange(Each.Body, {})) {
      if (TakesArray(F[Id]))
        loadArguments(F, M, Id, Each.Body);
      Each.Body.push_back(Id);
    }
  simplify(F);
}

/// Whether an instruction leaves an address within reach of this program only:
/// in a local, or with a library, as the key of a cache is.
static bool onlyKeeps(const FunctionFacts &Facts, ValueId Id) {
  const Instr &I = Facts.F[Id];
  if (I.Code == Op::Store)
    return Facts.accessed(Id).isOnly(Origin::Local);
  if (I.Code == Op::External)
    return !I.has(MaySynchronise);
  return I.Code == Op::Opaque || I.isArithmetic();
}

static void findAddresses(const FunctionFacts &Facts, FlatLauncher &Result) {
  const Function &F = Facts.F;
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (I.Code == Op::Phi || I.Code == Op::Convert || I.isComparison() ||
        I.Code == Op::Clobber)
      return;
    for (auto [Position, Operand] : llvm::enumerate(I.Operands)) {
      bool IsLaunched = I.Code == Op::Launch && Position == KernelOperand;
      if (F[Operand].Ty != Type::Ptr && !IsLaunched)
        continue;
      for (ValueId Source : sourcesOf(F, Operand)) {
        FunctionId Named =
            F[Source].Code == Op::Function ? F[Source].Imm : None;
        if (IsLaunched && !F.constant(Source))
          Result.Launches.emplace(Named, Id);
        else if (Named == None)
          continue;
        else if (onlyKeeps(Facts, Id))
          Result.Stored.insert(Named);
        else
          Result.Escaped.insert(Named);
      }
    }
  });
}

static void findForwardingCalls(const Function &F, FlatLauncher &Result) {
  if (llvm::none_of(F.Values, hasUnknownTarget))
    return;
  llvm::SmallDenseSet<uint64_t> Used;
  for (const Instr &I : F.Values)
    for (ValueId Operand : I.Operands)
      if (F[Operand].Code == Op::Param && !hasUnknownTarget(I) &&
          I.Code != Op::Launch)
        Used.insert(F[Operand].Imm);
  auto IsFree = [&](ValueId Id) {
    if (F[Id].Ty != Type::Ptr)
      return F[Id].Code == Op::Param && !Used.contains(F[Id].Imm);
    while (F[Id].Code == Op::Offset || F[Id].Code == Op::Load)
      Id = F[Id].Operands[0];
    return F[Id].Code == Op::Param;
  };
  for (const Instr &I : llvm::make_filter_range(F.Values, hasUnknownTarget))
    Result.OnlyForwards.try_emplace(I.Operands.size(), true).first->second &=
        llvm::all_of(I.Operands, IsFree);
}

const FlatLauncher &HostPrograms::flattened(FunctionId Root, Parameters Given) {
  bool IsNarrowed = Bodies.isTooLarge(Root);
  auto [Entry, IsNew] =
      (IsNarrowed ? Narrowed : Whole).try_emplace({Root, Given});
  FlatLauncher &Result = Entry->second;
  if (!IsNew || !Source.body(Root))
    return Result;
  StageTimer Timer("launchers");
  Flattened Flat = flatten(Root, [&](FunctionId Id) -> const Function * {
    if (Id == Root)
      return Bodies.withoutErrorReports(Id);
    if (IsNarrowed && !Above.contains(Id) && Source.leadsToKernel(Id) &&
        !Bodies.launchesArgument(Id))
      return nullptr;
    return Bodies.toInline(Id);
  });
  for (const Frame &Each : llvm::drop_begin(Flat.Body.Frames))
    Result.Inlined.insert(Each.Callee);
  Result.LeftOut.insert(Flat.LeftOut.begin(), Flat.LeftOut.end());
  expandArgumentArrays(Flat.Body, Source.module());
  makeCollectivesOpaque(Flat.Body);
  if (Given == Parameters::Opaque)
    makeParametersOpaque(Flat.Body, Source.module().Signatures[Root]);
  ValuesKept += IsNarrowed ? 0 : Flat.Body.Values.size();
  Result.Host =
      std::make_unique<HostProgram>(Source.module(), std::move(Flat.Body));
  dumpIfAsked(Result.Host->Facts, {});
  findAddresses(Result.Host->Facts, Result);
  findForwardingCalls(Result.Host->Facts.F, Result);
  return Result;
}

} // namespace warplint
