// Tells from the tokens around an undeclared name what it stands for, so that
// something of the same kind can take its place.

#ifndef WARPLINT_SCAN_HOLES_H
#define WARPLINT_SCAN_HOLES_H

#include "Scan/CodeReader.h"

namespace warplint {

/// A run of tokens that only an absent library could give a meaning.
struct Hole {
  enum Class {
    /// It means nothing to the analysis, like an export macro.
    Blank,
    /// The qualifiers that a macro may stand for.
    DeviceFunction,
    Kernel,
    /// One that stands for the kernel's `void` too.
    VoidKernel,
    Shared,
    Constexpr,
    /// What has one meaning wherever it is found, and so is known.
    WarpSize,
    CommonHelper,
    /// It is given a kernel, a grid, a block, shared memory and a stream.
    Launcher,
    Type,
    /// That of a constant, and so most likely an integer or an enumeration.
    IntegerType,
    /// An integer that is fixed when the program is compiled.
    Constant,
    /// An integer that may differ between lanes, as a macro's value may.
    Varying,
    /// A variable that has members or elements.
    Object,
    Function,
    IntegerFunction,
    /// One that only computes a value from its arguments.
    PureFunction,
    /// One that involves no thread outside its caller's warp.
    WarpFunction,
    /// A function that may test its arguments. It stays undeclared, which is
    /// how the lowering knows such a one.
    Check,
    /// A macro for a barrier, which brings its own semicolon.
    Barrier,
    /// A macro that stops the program unless its first argument holds.
    Assertion,
    /// A cast from a Type, which only static_cast can convert.
    Cast,
    /// The `>>>` of a launch that Clang rejects for an argument of a Type. It
    /// is given one more argument, an error, with which Clang keeps it.
    LaunchEnd,
    /// A member of a Type, an Object or a Function's result.
    Member,
    /// One that is called, and may synchronise or change any argument.
    Action,
  };

  Class Kind = Blank;
  /// Its spelling, without spaces. Holes of one name stand for one thing.
  std::string Name;
  /// Where each token starts in the file, and its length.
  std::vector<std::pair<unsigned, unsigned>> Tokens;
  unsigned Line = 0;
  /// Of a Constant: no other class would compile here.
  bool IsArrayBound = false;
};

class HoleReader : public CodeReader {
public:
  using CodeReader::CodeReader;

  /// If the word stands where only a declaration's qualifier can.
  std::optional<Hole> qualifierAt(size_t At) const;
  /// For the qualified name, with its template arguments, that At is part of.
  std::optional<Hole> nameAt(size_t At, bool InDeviceCode) const;
  /// If that name is called, and is that of a formula or an atomic.
  std::optional<Hole> formulaAt(size_t At) const;
  /// If the name that At is part of is launched.
  std::optional<Hole> launchEndAfter(size_t At) const;
  /// The names that are declared with that type, and the parameters after one.
  std::vector<llvm::StringRef> declaratorsAfter(const Hole &Type) const;
  /// The names that the declaration of an array goes on to declare.
  std::vector<llvm::StringRef> laterDeclarators(const Hole &Bound) const;
  /// For the member at At and those that are reached through it.
  std::vector<Hole> membersFrom(size_t At) const;

private:
  bool isType(size_t First, size_t End) const;
  bool isArrayBound(size_t First) const;
  bool mustBeConstant(size_t First) const;
  bool isCheck(size_t First, size_t End, bool InDeviceCode) const;
  bool isExtent(size_t First) const;
  bool isBarrierMacro(size_t At) const;
  Hole::Class qualifierKind(size_t At, size_t End) const;
  std::vector<llvm::StringRef> declaratorsFrom(size_t At) const;
  std::vector<llvm::StringRef> parametersFrom(size_t At) const;
  size_t argumentsAt(size_t Open) const;
  bool isArithmetic(size_t First, size_t End) const;
  std::optional<Hole> knownCallAt(size_t First, size_t End) const;
  std::optional<Hole> callAt(size_t First, size_t End, bool InDeviceCode) const;
  std::optional<Hole> valueAt(size_t First, size_t End) const;
  Hole hole(Hole::Class Kind, size_t First, size_t End) const;
};

} // namespace warplint

#endif
