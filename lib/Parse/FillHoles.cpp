#include "Parse/FillHoles.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace warplint {
namespace {

using HoleKey = std::pair<Hole::Class, StringRef>;

/// "$" and one byte: all the room that the shortest macro leaves.
StringRef fixedSpelling(Hole::Class Kind) {
  switch (Kind) {
  case Hole::DeviceFunction:
    return "$D";
  case Hole::Kernel:
    return "$K";
  case Hole::Shared:
    return "$S";
  case Hole::Constexpr:
    return "$C";
  case Hole::Assertion:
    return "$R";
  case Hole::Cast:
    return "static_cast";
  case Hole::Member:
    return "_";
  case Hole::Action:
    return "$M";
  default:
    return "";
  }
}

bool needsDeclaration(Hole::Class Kind) {
  return Kind != Hole::Blank && fixedSpelling(Kind).empty();
}

/// The bytes from its start that no line end or comment interrupts.
size_t roomIn(const Hole &Filled) {
  unsigned End = Filled.Tokens.front().first;
  for (auto [Offset, Length] : Filled.Tokens) {
    if (Offset != End)
      break;
    End += Length;
  }
  return End - Filled.Tokens.front().first;
}

/// The name that fills each hole. Those with the least room get the shortest.
std::map<HoleKey, std::string> nameHoles(const HoleMap &Holes) {
  constexpr StringLiteral Digits = "0123456789abcdefghijklmnopqrstuvwxyz";
  std::set<std::pair<size_t, HoleKey>> ByRoom;
  for (const auto &[File, InFile] : Holes)
    for (const auto &[Offset, Each] : InFile)
      if (needsDeclaration(Each.Kind))
        ByRoom.insert({roomIn(Each), {Each.Kind, Each.Name}});
  std::map<HoleKey, std::string> Names;
  for (const auto &[Room, Key] : ByRoom) {
    std::string Name = "$";
    // One name of a single letter, such as CuTe's "_", can be filled.
    bool IsBare = Room == 1 && Names.empty();
    for (size_t Rest = Names.size(); !IsBare && (Name.size() == 1 || Rest);
         Rest /= Digits.size())
      Name += Digits[Rest % Digits.size()];
    Names.try_emplace(Key, Name);
  }
  return Names;
}

std::string unknownType(size_t Number) {
  return (UnknownTypeName + "<" + Twine(Number) + ">").str();
}

std::string declare(Hole::Class Kind, const std::string &Name, size_t Number) {
  switch (Kind) {
  case Hole::Type:
    return "using " + Name + " = " + unknownType(Number) + ";\n";
  case Hole::IntegerType:
    return "using " + Name + " = int;\n";
  case Hole::Constant:
    return "extern __attribute__((device)) const int " + Name + ";\n";
  case Hole::Varying:
    return "#define " + Name + " $varying()\n";
  case Hole::Object:
    return "extern __attribute__((device)) $Unknown<0> " + Name + ";\n";
  case Hole::Function:
    return "template <class... $A> $D $Unknown<0> " + Name + "($A &&...);\n";
  case Hole::PureFunction:
    return "template <class... $A> __attribute__((pure)) $D $Unknown<0> " +
           Name + "(const $A &...);\n";
  case Hole::IntegerFunction:
    // What gives an extent, as a division that rounds up does, only reads.
    return "template <class... $A> $D int " + Name + "(const $A &...);\n";
  default:
    return "";
  }
}

class ConstantHider : public clang::ASTConsumer {
  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override {
    for (clang::Decl *Each : Group)
      if (auto *Variable = dyn_cast<clang::VarDecl>(Each);
          Variable && isUnknownConstant(*Variable)) {
        clang::ASTContext &Context = Variable->getASTContext();
        Variable->setInit(new (Context) clang::OpaqueValueExpr(
            Variable->getLocation(), Context.DependentTy, clang::VK_PRValue));
      }
    return true;
  }

  /// Clang would lay out a class that an unknown constant sizes, and give such
  /// an enumerator the value zero.
  void HandleTagDeclDefinition(clang::TagDecl *Tag) override {
    if (Tag->isDependentContext())
      return;
    for (clang::Decl *Member : Tag->decls())
      if (const auto *Field = dyn_cast<clang::FieldDecl>(Member)) {
        if (Field->getType()->isDependentType() ||
            (Field->isBitField() && Field->getBitWidth()->isValueDependent()))
          Tag->setInvalidDecl();
      } else if (const auto *Named = dyn_cast<clang::EnumConstantDecl>(Member);
                 Named && Named->getInitExpr() &&
                 Named->getInitExpr()->isValueDependent()) {
        Member->setInvalidDecl();
      }
    if (const auto *Class = dyn_cast<clang::CXXRecordDecl>(Tag))
      for (const clang::CXXBaseSpecifier &Base : Class->bases())
        if (Base.getType()->isDependentType())
          Tag->setInvalidDecl();
  }

  static bool isUnknownConstant(const clang::VarDecl &Variable) {
    return Variable.getIdentifier() && Variable.getName().starts_with("$") &&
           Variable.hasExternalStorage() &&
           Variable.getType().isConstQualified();
  }
};

} // namespace

void fillHoles(const HoleMap &Holes, const std::string &File,
               std::string &Text) {
  auto InFile = Holes.find(File);
  if (InFile == Holes.end())
    return;
  std::map<HoleKey, std::string> Names = nameHoles(Holes);
  for (const auto &[Start, Each] : InFile->second) {
    StringRef Name = needsDeclaration(Each.Kind)
                         ? StringRef(Names.at({Each.Kind, Each.Name}))
                         : fixedSpelling(Each.Kind);
    // A repair may have blanked it.
    if (Name.size() > roomIn(Each) || Text[Start] == ' ')
      continue;
    for (auto [Offset, Length] : Each.Tokens)
      for (char &Byte : MutableArrayRef(&Text[Offset], Length))
        if (Byte != '\n' && Byte != '\r')
          Byte = ' ';
    copy(Name, &Text[Start]);
  }
}

void nameHolesIn(const HoleMap &Holes, std::vector<ParseError> &Errors) {
  StringMap<StringRef> Originals{{"$varying", "an undeclared name"}};
  size_t Number = 0;
  for (const auto &[Key, Name] : nameHoles(Holes))
    Originals[Name] = Originals[unknownType(++Number)] = Key.second;
  for (ParseError &Error : Errors) {
    std::string Named;
    StringRef Rest = Error.Message;
    for (size_t At = 0; (At = Rest.find('$')) != StringRef::npos;) {
      Named += Rest.take_front(At);
      Rest = Rest.drop_front(At);
      bool IsType = Rest.starts_with(UnknownTypeName) && Rest.contains('>');
      StringRef Filler = Rest.take_front(
          IsType ? Rest.find('>') + 1 : Rest.find_if_not(isAlnum, /*From=*/1));
      StringRef Original = Originals.lookup(Filler);
      Named += !Original.empty() ? Original
               : IsType          ? "an undeclared type"
                                 : Filler;
      Rest = Rest.drop_front(Filler.size());
    }
    Error.Message = Named + Rest.str();
  }
}

// As a library's, these functions are not checked, and only $M synchronises.
// Every number comes from $opaque, so none is free for the search to choose.
StringRef holeTypes() {
  return R"(#pragma clang system_header
#define $D __attribute__((host)) __attribute__((device))
#define $K __attribute__((global))
#define $S __attribute__((shared))
#define $C constexpr
#define $R(holds, ...) ((holds) ? void() : __builtin_trap())
$D int $opaque(int);
$D int $varying();
$D void *$opaqueAddress(int);
template <int $Id, int $Depth = 0> struct $Unknown;
template <class $T, bool = __is_class($T) || __is_enum($T)> struct $IsOther {};
template <class $T> struct $IsOther<$T, true> { using $Yes = int; };
template <int $Id, int $Depth> struct $IsOther<$Unknown<$Id, $Depth>, true> {};
template <int $Id> struct $Unknown<$Id, 4> {
  int $bits;
  $D int $word() const { return $bits; }
};
template <int $Id, int $Depth> struct $Unknown {
  $Unknown<0, $Depth + 1> _;
  $Unknown() = default;
  template <class... $A> $D constexpr $Unknown(const $A &...);
  $D int $word() const { return _.$word(); }
  $D operator int() const { return $opaque($word()); }
  template <class $T> $D operator $T *() const {
    return ($T *)$opaqueAddress($word());
  }
  template <class $T, typename $IsOther<$T>::$Yes = 0> $D operator $T() const;
  template <class... $A> $D $Unknown<0> &operator()($A &&...) const;
  template <class... $A> $D $Unknown<0> &$M($A &&...) const;
  template <class $T> $D $Unknown<0> &operator[](const $T &) const;
  $D $Unknown<0> &operator*() const;
  $D $Unknown<0> *operator->() const;
  $D $Unknown<0> *begin() const;
  $D $Unknown<0> *end() const;
  $D bool operator==(decltype(nullptr)) const;
  $D bool operator!=(decltype(nullptr)) const;
  $D $Unknown &operator++();
  $D $Unknown &operator--();
  $D $Unknown operator++(int);
  $D $Unknown operator--(int);
#define $COMBINE($op) template <int $I, int $N> \
  $D $Unknown<0> operator $op(const $Unknown<$I, $N> &) const;
  $COMBINE(+) $COMBINE(-) $COMBINE(*) $COMBINE(/)
#define $MIX($op) template <class $T, typename $IsOther<$T>::$Yes = 0, \
    class = int $T::*> $D $Unknown<0> operator $op(const $T &) const;
  $MIX(+) $MIX(-) $MIX(*) $MIX(/)
#define $COMPARE($op) template <int $I, int $N> \
  $D bool operator $op(const $Unknown<$I, $N> &$other) const { \
    return $opaque($word()) $op $opaque($other.$word()); \
  }
  $COMPARE(==) $COMPARE(!=) $COMPARE(<) $COMPARE(>) $COMPARE(<=) $COMPARE(>=)
#define $UPDATE($op) template <class $T> $D $Unknown &operator $op(const $T &);
  $UPDATE(+=) $UPDATE(-=) $UPDATE(*=) $UPDATE(/=) $UPDATE(%=)
  $UPDATE(&=) $UPDATE(|=) $UPDATE(^=) $UPDATE(<<=) $UPDATE(>>=)
  $D $Unknown &operator<<(const char *) const;
};
)";
}

std::string holeDeclarations(const HoleMap &Holes) {
  std::string Text =
      ("#include \"" + SourceFileSystem::HoleTypeFile + "\"\n").str();
  size_t Number = 0;
  for (const auto &[Key, Name] : nameHoles(Holes))
    Text += declare(Key.first, Name, ++Number);
  return Text;
}

std::unique_ptr<clang::ASTConsumer> makeConstantHider() {
  return std::make_unique<ConstantHider>();
}

} // namespace warplint
