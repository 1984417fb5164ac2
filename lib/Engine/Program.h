// A translation unit as the engine sees it. The front end provides it.

#ifndef WARPLINT_ENGINE_PROGRAM_H
#define WARPLINT_ENGINE_PROGRAM_H

#include "Checks/SourceView.h"

namespace warplint {

/// The Imm of a launch whose one argument is an array of the addresses of the
/// kernel's. Only inlining can tell which kernel it is, and so their types.
constexpr uint64_t LaunchWithAddresses = 1;

/// A function above a kernel's launches.
struct Launcher {
  enum Kind : uint8_t {
    /// Bound, or with no caller: its parameters are free.
    Outermost,
    /// Runs only as part of its callers.
    Inner,
    /// As Inner, but a header offers it to other units. They must be the ones
    /// that make a launch which its callers here never do.
    Exported,
    /// Called only in ways that inlining may or may not follow: through a
    /// pointer, as a callback or as a virtual method.
    Indirect,
    /// Called by name, and in one of those ways too.
    DirectAndIndirect,
    /// Has a caller that inlining does not follow, or cannot be seen to.
    Detached,
  };
  ir::FunctionId Id;
  Kind Role;
};

/// A kernel, or a device function with sites. The latter is analysed alone only
/// if no entry before it led to it.
struct Entry {
  ir::FunctionId Id;
  /// The unit launches or calls it, whether or not that can be followed.
  bool IsLaunched = false;
  /// All the functions above its launches, the nearest first.
  std::vector<Launcher> Launchers;
  /// Why it cannot be analysed whole.
  std::string Problem;
  /// The text of a template that has instantiations. It holds the sites that
  /// these discard, in which only a few faults are certain.
  bool IsSparePattern = false;
  /// Its address stands in the initialiser of a global or a static variable.
  bool IsInTable = false;
  /// It has a launch that did not parse, or that is not lowered. For a helper:
  /// it may have a call other than by name.
  bool HasLostLaunch = false;
  /// It stands for one instantiation of the template, which a quick run has not
  /// made.
  bool IsPassedOver = false;
  /// Code that is no template, nor a guess at one, leads to it. Another unit's
  /// instantiations then do not speak for this one's.
  bool HasPlainLauncher = false;
};

class Program : public SourceView {
public:
  virtual const ir::Module &module() const = 0;
  virtual std::vector<Entry> entries() = 0;
  /// Lowered on first use. Null if there is none.
  virtual const ir::Function *body(ir::FunctionId Id) = 0;
  /// What its body calls, even in an arm that constants have ruled out.
  virtual llvm::ArrayRef<ir::FunctionId> calleesOf(ir::FunctionId Id) = 0;
  /// Whether a host function names a kernel, itself or through its callees.
  virtual bool leadsToKernel(ir::FunctionId Id) = 0;
};

} // namespace warplint

#endif
