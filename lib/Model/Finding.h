// What the analysis of one translation unit says. Plain data, free of Clang.

#ifndef WARPLINT_MODEL_FINDING_H
#define WARPLINT_MODEL_FINDING_H

#include "Model/Checks.h"
#include "Model/Doubt.h"
#include "Model/Reproducer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace warplint {

struct Location {
  std::string File;
  /// Both count from 1; the column counts bytes.
  unsigned Line = 0;
  unsigned Column = 0;
  /// Bytes from the start of the file.
  unsigned Offset = 0;
  /// Clang's own location. Meaningless once the translation unit is gone.
  uint32_t Handle = 0;
};

struct Note {
  Location Where;
  std::string Message;
};

/// One edit of a fix: Length bytes at Where become Text.
struct Replacement {
  Location Where;
  unsigned Length = 0;
  std::string Text;
};

/// What each lane of the witnessing warp does at the site.
struct LanePicture {
  static constexpr char Calls = '#';
  static constexpr char Skips = '.';
  static constexpr char Exited = 'x';
  /// Past the end of the block.
  static constexpr char Absent = '-';

  /// 32 of the characters above, lane 0 first.
  std::string Lanes;
  /// For a shuffle, the lane that each lane reads, or -1. Otherwise empty.
  std::vector<int> Sources;
};

/// What the two threads of a race do, in the order of the witness.
struct RaceTimeline {
  struct Step {
    /// By thread. A barrier or a fence may have both.
    std::array<bool, 2> TakesPart;
    bool IsAccess;
    Note What;
  };
  /// "thread 3 of block 1".
  std::array<std::string, 2> Threads;
  std::vector<Step> Steps;
};

/// How another check would have reported the same fault.
struct Alias {
  std::string Check;
  Location Where;
  std::string Function;
};

/// What a function stands in.
struct FunctionScope {
  /// "image::Tile", without template arguments. Empty at the top level.
  std::string Name;
  /// Its file has a function of the same name in another scope.
  bool HasNamesake = false;
};

struct Finding {
  /// As users spell it: "cuda-divergent-sync".
  std::string Check;
  Location Where;
  std::string Message;
  /// The function that holds Where, without template arguments.
  std::string Function;
  /// In reading order: where the lanes part, the calls, the example, advice.
  std::vector<Note> Notes;
  std::optional<LanePicture> Picture;
  /// Edits that are certainly right, to be applied all or none.
  std::vector<Replacement> Fix;
  /// The lowest level that shows it.
  Level ShownFrom = Level::Default;
  /// The kernel or helper that the witness starts from, if this unit has no
  /// launch or call of it. Another unit that has one knows better.
  std::optional<Location> AssumedEntry;
  /// Whether its example has only multiples of 32, as a caller's checks mostly
  /// allow, or needs two blocks of a grid that is a parameter. It is not
  /// stored.
  enum : uint8_t { NoExample, Round, Odd, CallersGrid } Sizes = NoExample;
  /// No size, type or unknown code has a part in it. It is not stored either.
  bool IsCertain = false;
  std::optional<RaceTimeline> Timeline;
  /// A NOLINT or a baseline entry that hides one of these hides this too.
  std::vector<Alias> Aliases;
  FunctionScope Scope;
  /// The other places that its cause breaks, each as it would be reported
  /// alone. Where this finding is hidden, the first that is not takes its turn.
  std::vector<Finding> Followers;
  /// The primitive at its site, if that is a collective. It is not stored.
  std::string Primitive;
  /// Set if it has an example.
  std::optional<Reproducer> Proof;

  bool mentionsLineOf(const Location &Place) const {
    auto IsThere = [&](const auto &Part) {
      return Part.Where.Line == Place.Line && Part.Where.File == Place.File;
    };
    return IsThere(*this) || llvm::any_of(Notes, IsThere);
  }
};

inline void addAlias(Finding &To, const Alias &New) {
  for (const Alias &Each : To.Aliases)
    if (Each.Check == New.Check && Each.Where.Offset == New.Where.Offset &&
        Each.Where.File == New.Where.File)
      return;
  To.Aliases.push_back(New);
}

enum class Verdict { Cleared, Exercised, Unconfirmed, Witnessed };

/// A site that is seen more than once takes the verdict with the highest.
inline int precedence(Verdict Result) {
  switch (Result) {
  case Verdict::Cleared:
    return 0;
  case Verdict::Exercised:
    return 1;
  case Verdict::Unconfirmed:
    return 2;
  case Verdict::Witnessed:
    return 3;
  }
  llvm_unreachable("unknown verdict");
}

/// What keeps sites unconfirmed, and what the user can do about it.
struct Blocker {
  /// "the result of 'tile_count' is not known".
  std::string What;
  Location Where;
  std::string Remedy;
};

/// The verdict on a site within one kernel.
struct KernelUse {
  Location Kernel;
  Verdict Result = Verdict::Unconfirmed;
};

/// One site in the source, over all its instantiations and callers.
struct SiteReport {
  Location Where;
  /// The primitive's name, or the kind of candidate.
  std::string What;
  Verdict Result = Verdict::Unconfirmed;
  /// Why it is unconfirmed.
  Reason Why;
  /// The template or helper that the doubt comes from, if this unit has no
  /// instantiation or call of it. Another unit that has one knows better.
  std::optional<Location> AssumedEntry;
  /// What lies behind Why, where that is known.
  std::optional<Blocker> Cause;
  std::vector<KernelUse> Uses;
  /// Unconfirmed, and at fault for some numbers of a call that was not
  /// followed. It is not stored.
  bool IsSuspect = false;
  /// Unconfirmed only because no run judged it, which another unit may make up
  /// for.
  bool LacksRuns = false;
  /// With AssumedEntry: code that is no template launches it, with arguments
  /// that no other unit may have.
  bool HasLostLaunch = false;
};

/// Keeps the highest verdict for each kernel.
inline void addUse(SiteReport &To, const KernelUse &New) {
  for (KernelUse &Each : To.Uses)
    if (Each.Kernel.Offset == New.Kernel.Offset &&
        Each.Kernel.File == New.Kernel.File) {
      if (precedence(New.Result) > precedence(Each.Result))
        Each.Result = New.Result;
      return;
    }
  To.Uses.push_back(New);
}

/// One kernel in the source, over all its instantiations.
struct KernelReport {
  Location Where;
  std::string Name;
  /// Why it was not analysed, or only in part. Empty if it was analysed whole.
  std::string Problem;
  /// 0 if it was not analysed.
  unsigned LastLine = 0;
  /// It calls code that is not known, which may synchronise.
  bool CallsUnknown = false;
  /// The names of the user's functions that it leads to. They are not stored.
  std::vector<std::string> Callees;
};

struct UnitReport {
  std::vector<Finding> Findings;
  std::vector<KernelReport> Kernels;
  std::vector<SiteReport> Sites;
  /// Kernels and helpers with sites that this unit launches or calls.
  std::vector<Location> KnownEntries;
  /// The templates that it instantiates with guessed arguments.
  std::vector<Location> GuessedEntries;
  /// The findings that a NOLINT hides.
  std::vector<Finding> Suppressed;
  /// The places at which a NOLINT may have hidden something, with the check.
  std::vector<Alias> Silenced;
  /// A NOLINT that names one of these may be needed in another run.
  std::vector<std::string> DisabledChecks;
  /// The instantiations of kernels that a quick run did not analyse.
  unsigned PassedOver = 0;
};

} // namespace warplint

#endif
