// The kinds of collective, and their traits.

#ifndef WARPLINT_IR_SITEKIND_H
#define WARPLINT_IR_SITEKIND_H

#include "llvm/Support/ErrorHandling.h"
#include <cstdint>

namespace warplint::ir {

enum class SiteKind : uint8_t {
  ShuffleIndex,
  ShuffleUp,
  ShuffleDown,
  ShuffleXor,
  Ballot,
  Any,
  All,
  Unanimous,
  MatchAny,
  MatchAll,
  ReduceAdd,
  ReduceMin,
  ReduceMax,
  ReduceAnd,
  ReduceOr,
  ReduceXor,
  SyncWarp,
  /// A reduction over the lanes that call.
  WarpFold,
  /// A reduction over every lane of the mask, present or not.
  WarpFoldAll,
  /// The same, and only the first lane gets the result.
  WarpFoldToFirst,
  /// A scan, a sort or an exchange within a warp.
  WarpOpaque,
  Matrix,
  /// One that all four warps of a warpgroup must execute.
  WarpGroup,
  /// Gives the lane that it picks.
  Elect,

  Barrier,
  BarrierCount,
  BarrierAnd,
  BarrierOr,
  /// A reduction over every thread of the block, present or not.
  BlockFoldAll,
  /// A scan, a sort or an exchange within a block.
  BlockOpaque,

  // The steps of protocols, with their operands: object, number and amount.
  /// Number: which barrier. Amount: its threads, or 0 for the whole block.
  NamedSync,
  NamedArrive,
  ClusterArrive,
  ClusterWait,
  /// Object: the mbarrier, here and below. Number: the arrivals of a phase.
  MbarrierInit,
  /// Number: arrivals, perhaps 0. Amount: bytes to expect. Gives the phase.
  MbarrierArrive,
  /// The same, and later phases expect that many arrivals fewer.
  MbarrierDrop,
  /// Number: a phase, of which only the parity counts. Gives whether it is
  /// complete.
  MbarrierTest,
  /// The bulk copy before it reports there. Amount: its bytes, or 0 if a tensor
  /// map hides them.
  MbarrierBytes,
  /// The phase awaits the thread's earlier copies. Number: arrivals.
  MbarrierAfterCopies,
  /// Number: a CopyQueue, here and below.
  CommitCopies,
  /// Amount: the latest groups, which may stay in flight.
  AwaitCopies,
  AwaitOldestCopies,
  /// Shows earlier writes to bulk copies.
  ProxyFence,
  /// Object: a pointer to shared memory. Number: a block of the cluster. Gives
  /// the same place in that block.
  MapShared,

  ActiveMask,
  /// Not understood: it may be any barrier, arrival or wait.
  Fence,
};

namespace trait {
enum : unsigned {
  // Who takes part.
  /// The lanes of a mask.
  InWarp = 1 << 0,
  /// The threads of a block.
  InBlock = 1 << 1,
  /// All 32 lanes, on the same instruction. None may have exited.
  NeedsWholeWarp = 1 << 2,

  // What it does.
  /// Each lane reads the lane that its operands pick.
  Shuffle = 1 << 3,
  /// A lane that is not there leaves the result undefined.
  ReadsOtherLanes = 1 << 4,
  /// The callers' earlier accesses come before their later ones.
  OrdersMemory = 1 << 5,

  // Its result.
  NoResult = 1 << 6,
  /// It has the type of the value given. Any other is a u32.
  KeepsType = 1 << 7,
  /// No two that take part get different ones.
  CommonResult = 1 << 8,
  /// The executor cannot compute it.
  UnknownResult = 1 << 9,
  /// One lane's undefined value need not spoil what the others get.
  KeepsLanesApart = 1 << 10,

  // Protocols.
  /// It acts on a named barrier, a cluster's barrier or an mbarrier.
  OnBarrier = 1 << 11,
  /// It bears on its own thread's asynchronous copies.
  OnCopies = 1 << 12,
  /// Its threads may have to wait for others.
  MayWait = 1 << 13,
};
} // namespace trait

constexpr unsigned traitsOf(SiteKind Kind) {
  using namespace trait;
  constexpr unsigned WarpLibrary =
      InWarp | OrdersMemory | KeepsType | UnknownResult;
  switch (Kind) {
  case SiteKind::ShuffleIndex:
  case SiteKind::ShuffleUp:
  case SiteKind::ShuffleDown:
  case SiteKind::ShuffleXor:
    return InWarp | Shuffle | ReadsOtherLanes | KeepsType;
  case SiteKind::Ballot:
    return InWarp | CommonResult | KeepsLanesApart;
  case SiteKind::Any:
  case SiteKind::All:
  case SiteKind::Unanimous:
  case SiteKind::MatchAll:
    return InWarp | CommonResult;
  case SiteKind::MatchAny:
    return InWarp;
  case SiteKind::ReduceAdd:
  case SiteKind::ReduceMin:
  case SiteKind::ReduceMax:
  case SiteKind::ReduceAnd:
  case SiteKind::ReduceOr:
  case SiteKind::ReduceXor:
    return InWarp | CommonResult | KeepsType;
  case SiteKind::SyncWarp:
    return InWarp | OrdersMemory | NoResult | CommonResult;
  case SiteKind::WarpFold:
    return WarpLibrary | CommonResult;
  case SiteKind::WarpFoldAll:
    return WarpLibrary | CommonResult | ReadsOtherLanes;
  case SiteKind::WarpFoldToFirst:
    return WarpLibrary | ReadsOtherLanes;
  case SiteKind::WarpOpaque:
    return WarpLibrary | KeepsLanesApart;
  case SiteKind::Matrix:
  case SiteKind::WarpGroup:
    return InWarp | NeedsWholeWarp | OrdersMemory | UnknownResult;
  case SiteKind::Elect:
    return InWarp | CommonResult;
  case SiteKind::Barrier:
    return InBlock | OrdersMemory | NoResult;
  case SiteKind::BarrierCount:
  case SiteKind::BarrierAnd:
  case SiteKind::BarrierOr:
    return InBlock | OrdersMemory | CommonResult;
  case SiteKind::BlockFoldAll:
    return InBlock | OrdersMemory | UnknownResult | ReadsOtherLanes;
  case SiteKind::BlockOpaque:
    return InBlock | OrdersMemory | UnknownResult | KeepsLanesApart;
  case SiteKind::NamedSync:
    return OnBarrier | MayWait | OrdersMemory | UnknownResult;
  case SiteKind::NamedArrive:
  case SiteKind::ClusterWait:
    return OnBarrier | MayWait | OrdersMemory | NoResult;
  case SiteKind::MbarrierTest:
    return OnBarrier | MayWait | OrdersMemory;
  case SiteKind::MbarrierArrive:
  case SiteKind::MbarrierDrop:
    return OnBarrier | OrdersMemory;
  case SiteKind::MbarrierInit:
    return OnBarrier | NoResult;
  case SiteKind::ClusterArrive:
  case SiteKind::MbarrierBytes:
  case SiteKind::MbarrierAfterCopies:
    return OnBarrier | OrdersMemory | NoResult;
  case SiteKind::CommitCopies:
  case SiteKind::AwaitCopies:
  case SiteKind::AwaitOldestCopies:
  case SiteKind::ProxyFence:
    return OnCopies | OrdersMemory | NoResult;
  case SiteKind::MapShared:
    return KeepsType;
  case SiteKind::ActiveMask:
    return 0;
  case SiteKind::Fence:
    return OrdersMemory | UnknownResult;
  }
  llvm_unreachable("unknown kind of site");
}

/// Whether the kind has any of the traits.
constexpr bool has(SiteKind Kind, unsigned Traits) {
  return traitsOf(Kind) & Traits;
}

constexpr bool isWarpSite(SiteKind Kind) { return has(Kind, trait::InWarp); }
constexpr bool isBlockSite(SiteKind Kind) { return has(Kind, trait::InBlock); }
constexpr bool isProtocolStep(SiteKind Kind) {
  return has(Kind, trait::OnBarrier | trait::OnCopies);
}
constexpr bool isShuffle(SiteKind Kind) { return has(Kind, trait::Shuffle); }
constexpr bool readsOtherLanes(SiteKind Kind) {
  return has(Kind, trait::ReadsOtherLanes);
}

} // namespace warplint::ir

#endif
