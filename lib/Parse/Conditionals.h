// Finds the architectures and macros that bring hidden device code to light.
//
// It never evaluates a condition. It guesses from the macros that a condition
// depends on, and lets Clang's preprocessor say whether the guess was right.

#ifndef WARPLINT_PARSE_CONDITIONALS_H
#define WARPLINT_PARSE_CONDITIONALS_H

#include "Parse/Parse.h"
#include <deque>

namespace warplint {

/// Device code that no pass has seen.
struct HiddenCode {
  Location Where;
  Mark Marked;
  /// The macros in the condition that hides it.
  std::string Macros;
  /// A build for an NVIDIA GPU might compile it, by passing some macro.
  bool MayBeBuilt = false;
};

class Conditionals {
public:
  explicit Conditionals(ParseContext &Context) : Context(Context) {}

  /// Takes note of what a pass saw, and queues what it suggests.
  void addPass(const Configuration &Config, const ParseResult &Parsed);

  /// A configuration that shows device code that no pass has seen yet.
  std::optional<Configuration> nextPass();

  /// In the unit's own files, less what stands under "#if 0".
  std::vector<HiddenCode> hiddenCode();

  /// Config, changed so that it runs into fewer #error directives.
  std::optional<Configuration> avoidErrorDirectives(const Configuration &Config,
                                                    const ParseResult &Parsed);

  /// Config, with the macros that build files define and the code uses. Those
  /// with no value of their own are often optional, and come only if Switches
  /// is set.
  std::optional<Configuration> addBuildMacros(const Configuration &Config,
                                              const ParseResult &Parsed,
                                              bool Switches);

  /// Config, with a switch such as WITH_CUDA that shows the declaration of a
  /// name which the unit's own files lack.
  std::optional<Configuration> showDeclarations(const Configuration &Config,
                                                const ParseResult &Parsed);

  /// Whether the lines hold an arm that no pass saw, and a build might compile.
  bool hidesCodeIn(const FunctionSpan &Span);
  /// Whether a macro that nothing defines has picked the line's arm over one
  /// whose warp calls take a mask, and the build or a missing header may define
  /// it.
  bool isFallbackForMasks(const std::string &File, unsigned Line,
                          bool LacksHeader);

  const Visibility &visible() const { return Visible; }

private:
  /// Which macros may be tried, besides architectures. A build's are those that
  /// its files name, and the switches that the code gives a default.
  enum class Freedom { None, BuildMacros, AnyMacro };

  struct Goal {
    Configuration From;
    std::string File;
    const Arm *Hidden;
    Freedom Allowed;
    /// Another version of the toolkit or the compiler is worth a pass.
    bool MayChangeTools;
  };

  struct Definition {
    const Outline *File;
    const MacroDefinition *Macro;
  };

  const Outline &outlineOf(llvm::StringRef File);
  const ProbeResult &probeOnce(const Configuration &Config);
  const std::map<std::string, std::string> &buildMacros();
  void learnDefinitions(const Visibility &Visible);
  std::optional<Configuration> wayToDeclare(const Configuration &Config,
                                            const std::string &File,
                                            const Arm &Hidden);
  bool namesKernel(const std::string &File, const Arm &Hidden,
                   const ParseResult &Parsed);
  bool includesUnseenKernels(const Outline &Code, const Arm &Hidden);
  std::optional<Freedom> interestIn(const std::string &File, const Arm &Hidden,
                                    const ParseResult &Parsed);
  std::vector<std::string> macrosBehind(const Arm &Conditional) const;
  std::map<std::string, std::string>
  valuesCompared(const Arm &Conditional,
                 llvm::ArrayRef<std::string> Free) const;
  bool isSwitch(llvm::StringRef Macro) const;
  bool isFree(llvm::StringRef Macro);
  std::vector<Configuration> guesses(const Configuration &From,
                                     const Arm &Conditional, Freedom Allowed);
  std::vector<Configuration> otherTools(const Configuration &From,
                                        const Arm &Conditional);
  std::optional<Configuration> wayToShow(const Goal &Wanted);
  bool mayBeBuilt(const std::string &File, const Arm &Hider, unsigned Line);

  ParseContext &Context;
  Visibility Visible;
  std::deque<Goal> Goals;
  std::deque<Configuration> Pending;
  std::set<const Arm *> Considered;
  std::set<Architecture> Targets;
  std::set<std::string> Learnt;
  llvm::StringMap<std::vector<Definition>> Definitions;
  std::map<std::tuple<Architecture, std::map<std::string, std::string>,
                      std::set<std::string>, bool>,
           ProbeResult>
      Probes;
  std::optional<std::map<std::string, std::string>> BuildMacros;
};

} // namespace warplint

#endif
