#include "Analysis/Handoffs.h"
#include "Analysis/Audience.h"
#include "Analysis/FixedPoint.h"

namespace warplint {
using namespace ir;

/// Each access is compared with all earlier writes of its variable, so
/// generated code needs these limits.
constexpr size_t MaxWrites = 64, MaxExamined = 256;
/// Enough for any address that is written by hand.
constexpr size_t MaxTerms = 256;

namespace {

class HandoffFinder {
public:
  HandoffFinder(const FunctionFacts &Facts, const SignalRoles &Roles)
      : Facts(Facts), F(Facts.F), Roles(Roles) {}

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

  bool mayOrder(ValueId Id) const {
    const Instr &I = F[Id];
    if (I.Code == Op::Collective)
      return !isShuffle(Facts.siteOf(Id).Kind);
    return I.Code == Op::Fence ||
           (I.Code == Op::External && I.has(MaySynchronise)) ||
           (Roles.has(Id, SignalRoles::Waits | SignalRoles::Polls) &&
            !Roles.has(Id, SignalRoles::DrawsTicket));
  }

  /// Most kernels never need it.
  const Audience &threads() {
    return Threads ? *Threads : Threads.emplace(Facts, DataPicks::AnyThreads);
  }

  Indexing indexingOfAccess(ValueId Access) {
    return threads().indexingOf(F[Access].Operands[0]);
  }

  /// As `buffer * 256 + bin` and `count + i` do.
  bool addsCommonTerm(ValueId Index) {
    const Instr &I = F[F.stripConversions(Index)];
    if (I.Code == Op::Mul || I.Code == Op::Shl)
      return addsCommonTerm(I.Operands[0]);
    if (I.Code != Op::Add && I.Code != Op::Sub && I.Code != Op::Or &&
        !Facts.isLoopCounter(F.stripConversions(Index)))
      return threads().indexingOf(Index) == Indexing::Common;
    return llvm::any_of(
        llvm::ArrayRef(I.Operands).take_front(I.Code == Op::Phi ? 1 : 2),
        [&](ValueId Term) { return addsCommonTerm(Term); });
  }

  /// The address at which the threads' own indices start.
  ValueId arrayOf(ValueId Access) {
    ValueId Address = F[Access].Operands[0];
    while (F[Address].Code == Op::Offset &&
           !addsCommonTerm(F[Address].Operands[1]))
      Address = F[Address].Operands[0];
    return Address;
  }

  bool haveOneArray(ValueId A, ValueId B) {
    return isSameExpression(F, arrayOf(A), arrayOf(B));
  }

  bool mayOverlap(ValueId A, ValueId B) const {
    std::optional<FixedPlace> First = fixedPlaceOf(Facts, A),
                              Second = fixedPlaceOf(Facts, B);
    return !First || !Second || First->overlaps(*Second);
  }

  /// The guards of an access that the other does not have.
  std::vector<Guard> ownGuards(ValueId Access, ValueId Other) const {
    std::vector<Guard> Own = guardsOf(F, Facts.Flow.BlockOf[Access]),
                       Theirs = guardsOf(F, Facts.Flow.BlockOf[Other]);
    llvm::erase_if(Own, [&](const Guard &Each) {
      return Each.IsAssertion ||
             outcomeOf(F, Each.Condition, Theirs) == Each.MustHold;
    });
    return Own;
  }

  bool testsLoop(const Guard &Test) const {
    return llvm::any_of(Facts.Flow.Branches, [&](BlockId Branch) {
      const Instr &I = F.terminator(Branch);
      return I.has(LoopTest) && I.Operands[0] == Test.Condition;
    });
  }

  /// Whether it has a test that the whole block decides alike, such as a mode.
  bool isOptional(ValueId Access, ValueId Other) {
    return llvm::any_of(ownGuards(Access, Other), [&](const Guard &Each) {
      return !testsLoop(Each) &&
             (!threads().variesByThread(Each.Condition) ||
              threads().indexingOf(Each.Condition) == Indexing::Common);
    });
  }

  bool isForMany(ValueId Access) {
    return llvm::none_of(
        guardsOf(F, Facts.Flow.BlockOf[Access]),
        [&](const Guard &Each) { return threads().mayPickFew(Each); });
  }

  /// Whether a test picks the few that make the access, and not the other.
  bool isPickedAlone(ValueId Access, ValueId Other) {
    return llvm::any_of(ownGuards(Access, Other), [&](const Guard &Each) {
      return threads().picksFew(Each);
    });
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

  bool isUsed(ValueId Read) const {
    bool Matters = false;
    followUses(F, Read, [&](ValueId Id, const Instr &I, BlockId) {
      Matters |=
          I.Code == Op::Branch ||
          (I.writesMemory() && !Facts.accessed(Id).isOnly(Origin::Local));
      return !Matters;
    });
    return Matters;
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
      auto MovesOn = [&](ValueId Access) {
        return llvm::any_of(
            ingredientsOf(F, F[Access].Operands[0], MaxTerms), [&](ValueId Id) {
              return F[Id].Code == Op::Phi && Flow.BlockOf[Id] == Rounds.Header;
            });
      };
      if (MovesOn(Source) || MovesOn(User) || isOptional(User, Source))
        return true;
    }
    return false;
  }

  /// Whether another thread than the store's comes to its place.
  bool isMetByOther(ValueId Store, ValueId User) {
    Indexing Fills = indexingOfAccess(Store), Uses = indexingOfAccess(User);
    if (Fills == Indexing::Common)
      return Uses == Indexing::Common && isPickedAlone(Store, User) &&
             (F[User].Code == Op::Atomic ||
              (isForMany(User) && threads().isUsedByOthers(User, Store)));
    if (Fills != Indexing::ByThread)
      return false;
    if (F[User].Code == Op::Atomic)
      return Uses != Indexing::ByThread && haveOneArray(Store, User);
    return Uses == Indexing::Common && isForMany(User) &&
           threads().isUsedByOthers(User, Store);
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
    const Instr *Root = &F[F[User].Operands[0]];
    while (Root->Code == Op::Offset)
      Root = &F[Root->Operands[0]];
    if (Root->Code == Op::Global)
      Found.push_back({IsRead ? User : Source, IsRead ? Source : User,
                       uint32_t(Root->Imm), fixedPlaceOf(Facts, User)});
  }

  const FunctionFacts &Facts;
  const Function &F;
  const SignalRoles &Roles;
  std::optional<Audience> Threads;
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
