// The PTX that synchronises: warp calls, barriers and asynchronous copies.

#include "Frontend/Assembly.h"

using namespace clang;

namespace warplint {
using ir::CopyQueue;
using ir::None;
using ir::Op;
using ir::SiteKind;

constexpr unsigned MbarrierBytes = 8;

static bool mayReachPeers(const PtxStatement &S) {
  return !S.find("multicast").empty() || S.has("cta_group::2") ||
         (S.Opcode == "mbarrier" && S.has("shared::cluster"));
}

/// In a library, the site is called as the user's code calls it.
ir::Site Lowering::Assembly::siteFor(const ir::Primitive &Row,
                                     const PtxStatement &S) const {
  StringRef Wrapper = isUsers(Owner.Function) ? "" : nameOf(Owner.Function);
  ir::Site Called{&Row, Row.Kind,
                  (Wrapper.empty() ? StringRef(Row.Spelling) : Wrapper).str()};
  Called.IsRelaxed = S.has("relaxed");
  Called.MayReachPeers = mayReachPeers(S);
  return Called;
}

void Lowering::Assembly::primitive(const ir::Primitive &Row,
                                   const PtxStatement &S) {
  ir::Site Called = siteFor(Row, S);
  SawUnknownRegister = true;
  if (IsTangled || Row.Kind == SiteKind::Fence)
    return notUnderstood(std::move(Called), S);
  switch (Row.Kind) {
  case SiteKind::NamedSync:
  case SiteKind::NamedArrive:
    return blockBarrier(std::move(Called), S);
  case SiteKind::ClusterArrive:
  case SiteKind::ClusterWait:
    return clusterBarrier(std::move(Called), S);
  case SiteKind::ProxyFence:
    // Copies are followed in shared memory only.
    return S.has("global") ? void() : copyGroup(std::move(Called), S);
  case SiteKind::MapShared: {
    bool IsShared = !S.find("shared").empty();
    ValueId Mapped = Owner.collective(
        std::move(Called),
        {None, toPointer(read(S.operand(1)), IsShared), read(S.operand(2))});
    return write(S.operand(0),
                 IsShared ? B.emit(Op::Math, ir::Type::U64, Mapped,
                                   unsigned(ir::MathFunction::ToShared))
                          : Mapped);
  }
  default:
    if (ir::has(Row.Kind, ir::trait::OnBarrier))
      return mbarrier(std::move(Called), S);
    if (ir::has(Row.Kind, ir::trait::OnCopies))
      return copyGroup(std::move(Called), S);
    return warpCall(std::move(Called), S);
  }
}

void Lowering::Assembly::notUnderstood(ir::Site Called, const PtxStatement &S) {
  unknownEffects(S);
  Called.Kind = SiteKind::Fence;
  Owner.collective(std::move(Called), {});
  for (StringRef Target : membersOf(S.operand(0)))
    write(Target, None);
}

void Lowering::Assembly::warpCall(ir::Site Called, const PtxStatement &S) {
  if (!accessMatrix(S) && !accessTile(S) && !accessForProduct(S))
    unknownEffects(S);
  if (S.Opcode == "wgmma" && (S.has("commit_group") || S.has("wait_group"))) {
    ir::Site OfGroups = Called;
    OfGroups.Kind =
        S.has("commit_group") ? SiteKind::CommitCopies : SiteKind::AwaitCopies;
    copyGroup(std::move(OfGroups), S);
  }
  StringRef Roles = Called.Row->Roles;
  CollectiveOperands Operands;
  for (auto [Role, Operand] : llvm::zip(Roles, S.Operands)) {
    if (Role == 'm')
      Operands.Mask = read(Operand);
    else if (Role == 'v')
      Operands.Value = read(Operand);
    else if (Role == 'l')
      Operands.Lane = read(Operand);
    else if (Role == 'c')
      Owner.unpackWidth(read(Operand), Called, Operands);
  }
  bool Elects = Called.Kind == SiteKind::Elect;
  ValueId Result = Owner.collective(std::move(Called), Operands);
  // The predicate after the bar is known only for an election.
  ValueId Results[] = {
      Roles.starts_with("d") ? Result : None,
      Elects ? B.arithmetic(Op::Eq, Result, B.special(ir::Special::Lane))
             : None};
  for (auto [Position, Target] : llvm::enumerate(membersOf(S.operand(0))))
    write(Target, Position < std::size(Results) ? Results[Position] : None);
}

void Lowering::Assembly::blockBarrier(ir::Site Called, const PtxStatement &S) {
  bool Reduces = S.has("red");
  ArrayRef<StringRef> Given = S.Operands;
  if (Given.size() < (Reduces ? 3 : 1))
    return notUnderstood(std::move(Called), S);
  CollectiveOperands Operands;
  ValueId Vote = Reduces ? read(Given.back()) : None;
  Given = Given.drop_front(Reduces).drop_back(Reduces);
  ValueId Number = read(Given[0]);
  if (Given.size() > 1 || B.constantOf(Number) != 0u ||
      Called.Kind == SiteKind::NamedArrive) {
    Operands.Lane = Number;
    Operands.Width = Given.size() > 1 ? read(Given[1]) : None;
  } else {
    // This is the barrier of `__syncthreads`.
    Operands.Value = Vote;
    Called.Kind = !Reduces        ? SiteKind::Barrier
                  : S.has("popc") ? SiteKind::BarrierCount
                  : S.has("and")  ? SiteKind::BarrierAnd
                                  : SiteKind::BarrierOr;
    Called.IsAligned = Reduces || S.Opcode == "bar" || S.has("aligned");
  }
  ValueId Result = Owner.collective(std::move(Called), Operands);
  if (Reduces)
    write(S.operand(0), Result);
}

void Lowering::Assembly::clusterBarrier(ir::Site Called,
                                        const PtxStatement &S) {
  if (S.has("aligned")) {
    ir::Site OfWarp = Called;
    OfWarp.Kind = SiteKind::SyncWarp;
    Owner.collective(std::move(OfWarp), {});
  }
  Called.Spans = ir::Site::OfCluster;
  Owner.collective(std::move(Called), {});
}

void Lowering::Assembly::mbarrier(ir::Site Called, const PtxStatement &S) {
  StringRef Roles = Called.Row->Roles;
  CollectiveOperands Operands;
  bool Arrives = Called.Kind == SiteKind::MbarrierAfterCopies
                     ? S.has("noinc") || Called.awaitsProducts()
                     : !S.find("arrive").empty();
  Operands.Lane = B.constant(ir::Type::U32, Arrives);
  // Some compilers let an arrival leave out its result.
  if (S.operand(0).starts_with("["))
    Roles.consume_front("d");
  for (auto [Role, Operand] : llvm::zip(Roles, S.Operands)) {
    if (Role == 'o')
      Operands.Value = address(Operand, !S.find("shared").empty());
    else if (Role == 'k')
      Operands.Lane = read(Operand);
    else if (Role == 'a')
      Operands.Width = read(Operand);
  }
  if (Operands.Value == None)
    return notUnderstood(std::move(Called), S);
  // Every use must come after the initialisation.
  touch(Operands.Value, MbarrierBytes, Called.Kind == SiteKind::MbarrierInit,
        Called.MayReachPeers ? ir::ReachesPeers : 0);
  ValueId Result = Owner.collective(std::move(Called), Operands);
  if (Roles.starts_with("d"))
    write(S.operand(0), Result);
}

void Lowering::Assembly::copyGroup(ir::Site Called, const PtxStatement &S) {
  CollectiveOperands Operands;
  CopyQueue Queue = S.Opcode == "wgmma" ? CopyQueue::WarpGroupOperands
                    : S.has("bulk")     ? CopyQueue::BulkStores
                                        : CopyQueue::Plain;
  Operands.Lane = B.constant(ir::Type::U32, unsigned(Queue));
  if (S.has("wait_all")) {
    ir::Site Commit = Called;
    Commit.Kind = SiteKind::CommitCopies;
    Owner.collective(std::move(Commit), Operands);
  }
  if (S.has("wait_group"))
    Operands.Width = read(S.operand(0));
  Owner.collective(std::move(Called), Operands);
}

/// Returns false if it is no copy between shared memory and global memory. Of a
/// multicast, only what it brings to its own block is followed.
bool Lowering::Assembly::startCopy(const PtxStatement &S) {
  // The target's space is named first.
  llvm::SmallVector<bool, 2> IsShared;
  for (StringRef Each : S.Modifiers)
    if (Each == "global" || Each.starts_with("shared"))
      IsShared.push_back(Each != "global");
  bool IsBulk = S.has("bulk"), IsTensor = S.has("tensor");
  bool IsLoad = IsShared.size() == 2 && IsShared[0];
  size_t Mbarrier = IsTensor ? 2 : 3;
  if (S.Opcode != "cp" || IsShared.size() != 2 || IsShared[0] == IsShared[1] ||
      !S.has("async") || S.Operands.size() < Mbarrier + (IsBulk && IsLoad))
    return false;
  ValueId Bytes = IsTensor ? B.constant(ir::Type::U32, 1)
                           : read(S.operand(2), ir::Type::U32);
  CopyQueue Queue = !IsBulk  ? CopyQueue::Plain
                    : IsLoad ? CopyQueue::BulkLoads
                             : CopyQueue::BulkStores;
  B.emit(
      Op::Transfer, ir::Type::Void,
      {address(S.operand(!IsLoad), /*IsShared=*/true), Bytes}, unsigned(Queue),
      Queue == CopyQueue::BulkLoads && mayReachPeers(S) ? ir::ReachesPeers : 0);
  if (Queue == CopyQueue::BulkStores && !IsTensor)
    forget(S.operand(0));
  if (Queue != CopyQueue::BulkLoads)
    return true;
  ir::Site Called = siteFor(*ir::findPtxPrimitive(S.Opcode, S.Modifiers), S);
  Called.Kind = SiteKind::MbarrierBytes;
  Owner.collective(std::move(Called),
                   {None, address(S.operand(Mbarrier), /*IsShared=*/true), None,
                    IsTensor ? None : Bytes});
  return true;
}

} // namespace warplint
