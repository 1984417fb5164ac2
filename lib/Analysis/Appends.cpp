#include "Analysis/Appends.h"
#include "Analysis/AccessPairs.h"
#include "IR/Arithmetic.h"

namespace warplint {
using namespace ir;

/// Each store is compared with all later reads, so generated code needs this.
constexpr size_t MaxPending = 64;

namespace {

class AppendFinder : AccessPairs {
public:
  using AccessPairs::AccessPairs;

  std::vector<DeducedRace> run() {
    std::vector<DeducedRace> Found;
    llvm::SmallVector<Append> Pending;
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      if (mayOrder(Id) && !isBallotOrTest(Id))
        Pending.clear();
      if ((I.Code != Op::Store && I.Code != Op::Load) || I.has(Presumed) ||
          !Facts.accessed(Id).isOnly(Origin::Shared) || !variableOf(Id))
        return;
      if (I.Code == Op::Load)
        llvm::erase_if(Pending, [&](const Append &Each) {
          if (!races(Each, Id))
            return false;
          Found.push_back({Id, Each.Store, *variableOf(Id), std::nullopt});
          return true;
        });
      else if (std::optional<Append> New = asAppend(Id);
               New && Pending.size() < MaxPending)
        Pending.push_back(std::move(*New));
    });
    return Found;
  }

private:
  using Terms = llvm::SmallVector<ValueId>;

  struct Append {
    ValueId Store, Vote;
    /// The start of the list and its length so far.
    Terms End;
  };

  bool isBallotOrTest(ValueId Id) const {
    return F[Id].Code == Op::Collective &&
           llvm::is_contained({SiteKind::Ballot, SiteKind::Any, SiteKind::All},
                              Facts.siteOf(Id).Kind);
  }

  /// Returns false if one of them is not there.
  bool subtract(Terms &From, llvm::ArrayRef<ValueId> Taken) const {
    return llvm::all_of(Taken, [&](ValueId Term) {
      auto *Found = llvm::find_if(
          From, [&](ValueId Each) { return isSameExpression(F, Each, Term); });
      if (Found == From.end())
        return false;
      From.erase(Found);
      return true;
    });
  }

  /// The value whose bits it counts, or None.
  ValueId countedBy(ValueId Id) const {
    const Instr &I = F[F.stripConversions(Id)];
    return I.Code == Op::Math && MathFunction(I.Imm) == MathFunction::PopCount
               ? F.stripConversions(I.Operands[0])
               : None;
  }

  /// As in `lane < length`, which leaves no gaps.
  bool boundsLane(ValueId Id) const {
    return (F[Id].Code == Op::Lt || F[Id].Code == Op::Le) &&
           llvm::any_of(F[Id].Operands,
                        [&](ValueId Side) { return countsThreads(F, Side); });
  }

  /// A vote on the lane's number alone may give each lane its own place.
  bool isVoteOnData(ValueId Id) const {
    if (F[Id].Code != Op::Collective ||
        Facts.siteOf(Id).Kind != SiteKind::Ballot)
      return false;
    llvm::SmallSetVector<ValueId, 16> Sources;
    Sources.insert(F[Id].Operands[ValueOperand]);
    for (size_t At = 0; At < std::min(Sources.size(), MaxTerms); ++At) {
      ValueId Each = Sources[At];
      if (Facts.whenSettled().OfValue[Each] != Scope::Lane)
        continue;
      if (boundsLane(Each))
        continue;
      if (F[Each].Code == Op::Load &&
          !Facts.accessed(Each).mayBe(Origin::Local))
        return true;
      Sources.insert(F[Each].Operands.begin(), F[Each].Operands.end());
      // What `a && b` has tested.
      if (F[Each].Code == Op::Phi && F[Each].Ty == Type::Bool)
        for (BlockId From : F.Blocks[Facts.Flow.BlockOf[Each]].Preds)
          for (BlockId Branch : F.Blocks[From].Preds)
            if (F.terminator(Branch).Code == Op::Branch)
              Sources.insert(F.terminator(Branch).Operands[0]);
    }
    return false;
  }

  /// The vote in which the term is the lane's rank, or None. The lanes that it
  /// leaves out may have places of their own.
  ValueId voteRankedBy(ValueId Term) const {
    bool IsChoice = F[Term].Code == Op::Phi && !Facts.isLoopCounter(Term);
    for (ValueId Each :
         IsChoice ? llvm::ArrayRef(F[Term].Operands) : llvm::ArrayRef(Term))
      if (ValueId Below = countedBy(Each);
          Below != None && F[Below].Code == Op::And)
        for (unsigned Side : {0, 1})
          if (ValueId Vote = F.stripConversions(F[Below].Operands[Side]);
              isVoteOnData(Vote) &&
              Facts.Uniform.OfValue[F[Below].Operands[!Side]] == Scope::Lane)
            return Vote;
    return None;
  }

  std::optional<Append> asAppend(ValueId Store) const {
    Terms Place = summandsOf(F, F[Store].Operands[0]);
    for (ValueId &Term : Place)
      if (ValueId Vote = voteRankedBy(Term); Vote != None) {
        Place.erase(&Term);
        return Append{Store, Vote, std::move(Place)};
      }
    return std::nullopt;
  }

  /// Whether the test lets the read come up to the list's new length.
  bool bounds(const Guard &Test, ValueId Read, const Append &Added) const {
    const Instr &I = F[F.stripConversions(Test.Condition)];
    if (I.Code != Op::Lt && I.Code != Op::Le)
      return false;
    ValueId Bounded = I.Operands[!Test.MustHold];
    Terms Earlier = summandsOf(F, I.Operands[Test.MustHold]), Start = Added.End,
          Index = summandsOf(F, F[Read].Operands[0]);
    auto *Count = llvm::find_if(
        Earlier, [&](ValueId Each) { return countedBy(Each) == Added.Vote; });
    if (Count == Earlier.end())
      return false;
    Earlier.erase(Count);
    if (!subtract(Start, Earlier) || !subtract(Index, Start) || Index.empty())
      return false;
    // A lane may read back its own.
    if (llvm::any_of(Index, [&](ValueId Each) {
          return voteRankedBy(Each) == Added.Vote;
        }))
      return false;
    // The list has just filled a place for each lane.
    if (F.constant(Bounded) == WarpSize)
      return Index.size() == 1 &&
             valueInThread(F, Index[0], WarpSize - 1) == WarpSize - 1;
    return subtract(Index, summandsOf(F, Bounded)) && Index.empty();
  }

  bool races(const Append &Added, ValueId Read) {
    BlockId Where = Facts.Flow.BlockOf[Read];
    return variableOf(Read) == variableOf(Added.Store) &&
           lengthOf(F, F[Read]) == lengthOf(F, F[Added.Store]) &&
           llvm::any_of(
               guardsOf(F, Where),
               [&](const Guard &Each) { return bounds(Each, Read, Added); }) &&
           blocksThatReach(F, Where,
                           Rounds::This)[Facts.Flow.BlockOf[Added.Store]] &&
           !isOptional(Added.Store, Read) && isUsed(Read);
  }
};

} // namespace

std::vector<DeducedRace> findUnorderedAppends(const FunctionFacts &Facts,
                                              const SignalRoles &Roles) {
  if (!Facts.hasSite(SiteKind::Ballot))
    return {};
  return AppendFinder(Facts, Roles).run();
}

} // namespace warplint
