// One file to analyse, and one way of parsing it.

#ifndef WARPLINT_PARSE_UNIT_H
#define WARPLINT_PARSE_UNIT_H

#include "Project/CompileFlags.h"
#include "Scan/Holes.h"
#include "Scan/Repair.h"
#include <map>
#include <set>
#include <tuple>

namespace warplint {

/// Of the architectures with independent thread scheduling, the one for which
/// most code has its main path.
constexpr Architecture DefaultArchitecture = 800;

struct Unit {
  std::string Path;
  CompileFlags Flags;
  /// The headers for which this unit answers in the run: it looks for code that
  /// the preprocessor hides in them, and reports what it cannot analyse.
  std::set<std::string> OwnedHeaders;
  /// The other sources that name its functions, the nearest first.
  std::vector<std::string> Callers;
  /// Whether undeclared names may be given a meaning.
  bool AllowsHoles = true;

  bool owns(llvm::StringRef File) const {
    return File == Path || OwnedHeaders.count(File.str());
  }
};

enum class HeaderSet {
  /// The same on every machine, and quick to parse.
  StandIns,
  /// The system's standard library and the toolkit, where they exist.
  Real,
};

/// By file, then by offset.
using HoleMap = std::map<std::string, std::map<unsigned, Hole>>;

/// Paths of files, each with an offset in it.
using PlaceSet = std::set<std::pair<std::string, unsigned>>;

struct Configuration {
  HeaderSet Headers = HeaderSet::StandIns;
  Architecture Target = DefaultArchitecture;
  /// As in -std=c++17.
  unsigned Standard = 17;
  /// Macros beyond those of the unit's flags.
  std::map<std::string, std::string> Macros;
  /// Predefined macros to go without.
  std::set<std::string> Undefined;
  /// A conditional that keeps a launch from the device's compiler shows its
  /// host arm, even where that hides other code.
  bool PrefersHostArms = false;
  /// By path, text to be parsed in place of a file's own.
  std::map<std::string, RepairedText> Repairs;
  /// Lines to be parsed first, in place of those of an absent header.
  std::set<std::string> Implied;
  HoleMap Holes;
  /// The operators that compute with a `void *`.
  PlaceSet VoidOperators;
  /// Microsoft's, which nvcc has on Windows. One it has everywhere: a pointer
  /// may be cast to a shorter integer.
  bool HasExtensions = false;
  /// To be parsed after the unit's own text, for the classes that its templates
  /// may take.
  std::set<std::string> ClassHeaders;
  /// Sources to be parsed after those, as part of the unit.
  std::vector<std::string> Callers;

  /// Whether it changes no text, so that other units can share its parse.
  bool isPlain() const {
    return Undefined.empty() && !PrefersHostArms && Repairs.empty() &&
           Implied.empty() && Holes.empty() && VoidOperators.empty() &&
           !HasExtensions && ClassHeaders.empty() && Callers.empty();
  }

  /// For two that are plain.
  bool hasSettingsOf(const Configuration &Other) const {
    return std::tie(Headers, Target, Standard, Macros) ==
           std::tie(Other.Headers, Other.Target, Other.Standard, Other.Macros);
  }
};

} // namespace warplint

#endif
