// Why a site is unconfirmed.

#ifndef WARPLINT_MODEL_DOUBT_H
#define WARPLINT_MODEL_DOUBT_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace warplint {

enum class Doubt {
  None,
  /// No execution of the search came to it.
  NotReached,
  /// It was witnessed from an assumed entry only, which another file overruled.
  NotReachedFromCaller,
  /// No pass saw it. The detail names the macros that hide it.
  HiddenByMacro,
  OutOfWork,
  OpaqueOperand,
  OpaqueBranch,
  /// Only a run on a guessed path or launch came to it.
  GuessedPath,
  /// The kernel has a launch that was not run.
  LaunchNotFollowed,
  /// Its function may have a call through a pointer, or from a library.
  CallNotFollowed,
  /// A loop around it was left before its second round.
  LoopCutShort,
  /// It needs what a loop computes that was cut short.
  AfterShortenedLoop,
  /// An instruction that is not understood may be what orders it.
  UnknownOrdering,
  /// Arrivals at its barrier may come from code that was not run.
  UnknownPartner,
  /// The threads hang before they come to it, or while they wait there.
  AfterImpasse,
  /// The matrix unit reads what it copies, through a descriptor.
  UnseenReader,
  TangledLoops,
  /// The detail is Clang's message.
  ParseError,
  // These come only from a stored report, whose own words are the detail.
  OtherUnreached,
  Other,
};

struct Reason {
  Doubt Kind = Doubt::None;
  std::string Detail;

  /// Whether this unit has nothing to say of the site, so that another may.
  bool isUnreached() const {
    return Kind == Doubt::NotReached || Kind == Doubt::NotReachedFromCaller ||
           Kind == Doubt::HiddenByMacro || Kind == Doubt::OtherUnreached;
  }

  /// As users read it, and as the JSON report stores it.
  std::string text() const;
  static Reason fromText(llvm::StringRef Text);
};

} // namespace warplint

#endif
