#include "Analysis/Handoffs.h"
#include "Analysis/AccessPairs.h"

namespace warplint {
using namespace ir;

/// Each access is compared with all earlier writes of its variable, so
/// generated code needs these limits.
constexpr size_t MaxWrites = 64, MaxExamined = 256;

namespace {

class HandoffFinder : AccessPairs {
public:
  using AccessPairs::AccessPairs;

  std::vector<DeducedRace> run() {
    F.forEachInstr([&](ValueId Id, const Instr &, BlockId Where) {
      if (mayOrder(Id))
        Ordering.push_back(Where);
    });
    bool IsLost = false;
    unsigned Examined = 0;
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      Origin Target = I.accessesMemory() ? Facts.accessed(Id) : Origin();
      bool IsOfOneVariable =
          Target.isOnly(Origin::Shared) && Target.Object != Origin::Several;
      // Any variable may have been written from here on.
      IsLost |=
          I.writesMemory() && Target.mayBe(Origin::Shared) && !IsOfOneVariable;
      if (IsOfOneVariable && !IsLost) {
        std::vector<Write> &Earlier = Writes[Target.Object];
        if (!Earlier.empty() && Earlier.back().Phase == Phase &&
            (I.Code == Op::Load || I.Code == Op::Atomic) && !I.has(Presumed) &&
            !Roles.has(Id, SignalRoles::Polls) && Earlier.size() <= MaxWrites &&
            ++Examined <= MaxExamined)
          examine(Id, Earlier);
        if (I.writesMemory())
          Earlier.push_back({Id, Phase});
      }
      Phase += mayOrder(Id);
    });
    return std::move(Found);
  }

private:
  struct Write {
    ValueId Id;
    /// How much that may order memory stands before it.
    unsigned Phase;
  };

  bool mayOverlap(ValueId A, ValueId B) const {
    std::optional<FixedPlace> First = fixedPlaceOf(Facts, A),
                              Second = fixedPlaceOf(Facts, B);
    return !First || !Second || First->overlaps(*Second);
  }

  /// An atomic is meant for several threads, unless a test picks it along with
  /// the other access.
  bool mayShareThread(ValueId Atomic, ValueId Other) {
    return !isForMany(Atomic) && ownGuards(Atomic, Other).empty();
  }

  /// The thread that draws the last number comes after all others.
  bool awaitsTicket(ValueId User) const {
    return llvm::any_of(guardsOf(F, Facts.Flow.BlockOf[User]),
                        [&](const Guard &Each) {
                          return llvm::any_of(ingredientsOf(F, Each.Condition),
                                              [&](ValueId Id) {
                                                return F[Id].Code == Op::Atomic;
                                              });
                        });
  }

  /// Whether it may be meant for what an earlier round of a loop has written,
  /// before that round's barrier.
  bool mayUseEarlierRound(ValueId Source, ValueId User) {
    const ControlFlow &Flow = Facts.Flow;
    for (uint32_t Around = Flow.LoopOf[Flow.BlockOf[User]]; Around != None;
         Around = Flow.Loops[Around].Parent) {
      const Loop &Rounds = Flow.Loops[Around];
      if (llvm::none_of(Ordering,
                        [&](BlockId Each) { return Rounds.contains(Each); }))
        continue;
      if (movesOn(Source, Rounds) || movesOn(User, Rounds) ||
          isOptional(User, Source))
        return true;
    }
    return false;
  }

  /// As in a histogram with a row for each channel. Whichever row it is, a
  /// count needs its first value.
  bool countsIntoTable(ValueId User, ValueId Store) {
    return F[User].Code == Op::Atomic &&
           AtomicFunction(F[User].Imm) == AtomicFunction::Add &&
           F[F[User].Operands[0]].Code == Op::Offset &&
           indexingOfAccess(User) == Indexing::ByData &&
           indexingOfAccess(Store) == Indexing::ByThread &&
           F[arrayOf(Store)].Code == Op::Global &&
           isSameExpression(F, F[F[User].Operands[0]].Operands[0],
                            arrayOf(Store));
  }

  /// The store that gives the place its first value, if nothing orders any that
  /// may.
  ValueId firstStoreFor(ValueId User, llvm::ArrayRef<Write> Earlier) {
    bool IsAtomic = F[User].Code == Op::Atomic;
    llvm::SmallVector<ValueId> Stores;
    for (const Write &Each : Earlier) {
      if (!mayOverlap(Each.Id, User) ||
          (IsAtomic && F[Each.Id].Code == Op::Atomic))
        continue;
      if (Each.Phase != Phase || F[Each.Id].Code != Op::Store ||
          F[Each.Id].has(Presumed))
        return None;
      Stores.push_back(Each.Id);
    }
    // A thread may read back what it has written itself.
    auto IsOwn = [&](ValueId Store) { return !isMetByOther(Store, User); };
    if (Stores.size() == 1 && Earlier.size() == 1 &&
        countsIntoTable(User, Stores.front()))
      return Stores.front();
    if (IsAtomic)
      llvm::erase_if(Stores, IsOwn);
    else if (llvm::any_of(Stores, IsOwn))
      return None;
    for (ValueId Address = F[User].Operands[0];;
         Address = F[Address].Operands[0]) {
      for (ValueId Store : Stores)
        if (isSameExpression(F, arrayOf(Store), Address))
          return Store;
      if (F[Address].Code != Op::Offset)
        return None;
    }
  }

  /// The atomic that may still be adding to what is read.
  ValueId atomicBefore(ValueId Read, llvm::ArrayRef<Write> Earlier) {
    if (F[Read].has(Volatile) || indexingOfAccess(Read) == Indexing::Unknown)
      return None;
    for (const Write &Each : llvm::reverse(Earlier)) {
      if (Each.Phase != Phase)
        break;
      if (F[Each.Id].Code != Op::Atomic ||
          AtomicFunction(F[Each.Id].Imm) == AtomicFunction::Load)
        continue;
      if (indexingOfAccess(Each.Id) != Indexing::ByThread &&
          haveOneArray(Each.Id, Read) && !mayShareThread(Each.Id, Read) &&
          isUsed(Read))
        return Each.Id;
    }
    return None;
  }

  void examine(ValueId User, llvm::ArrayRef<Write> Earlier) {
    bool IsRead = F[User].Code == Op::Load;
    ValueId Source = firstStoreFor(User, Earlier);
    if (Source == None && IsRead)
      Source = atomicBefore(User, Earlier);
    if (Source == None || awaitsTicket(User) ||
        mayUseEarlierRound(Source, User))
      return;
    // Modes may exclude each other, or the use of what is read.
    unsigned Modes = isOptional(Source, User) + isOptional(User, Source);
    if (Modes > (IsRead ? 0 : 1) || !Paired.insert(Source).second)
      return;
    if (std::optional<uint32_t> Variable = variableOf(User))
      Found.push_back({IsRead ? User : Source, IsRead ? Source : User,
                       *Variable, fixedPlaceOf(Facts, User)});
  }

  /// By object, in program order.
  llvm::DenseMap<uint32_t, std::vector<Write>> Writes;
  /// The blocks that hold what may order memory.
  std::vector<BlockId> Ordering;
  unsigned Phase = 0;
  llvm::DenseSet<ValueId> Paired;
  std::vector<DeducedRace> Found;
};

} // namespace

std::vector<DeducedRace> findUnorderedHandoffs(const FunctionFacts &Facts,
                                               const SignalRoles &Roles) {
  // Other blocks may write what this one has not.
  if (Facts.hasSite(SiteKind::MapShared))
    return {};
  return HandoffFinder(Facts, Roles).run();
}

} // namespace warplint
