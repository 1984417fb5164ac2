#include "Parse/FillHoles.h"
#include "Model/FunctionNames.h"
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
  case Hole::VoidKernel:
    return "$V";
  case Hole::WarpSize:
    return "32";
  case Hole::Launcher:
    return "$launch";
  case Hole::Shared:
    return "$S";
  case Hole::Constexpr:
    return "$C";
  case Hole::Assertion:
    return "$R";
  case Hole::Cast:
    return "$X";
  case Hole::LaunchEnd:
    return " $G";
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

std::string declare(HoleKey Filled, const std::string &Name, size_t Number) {
  switch (Filled.first) {
  case Hole::CommonHelper: {
    std::optional<CommonHelper> Helper = commonHelperNamed(Filled.second);
    assert(Helper && "its name made it one");
    return "#define " + Name + " $" + Helper->Name.str() + "\n";
  }
  case Hole::Type:
    return "using " + Name + " = " + unknownType(Number) + ";\n";
  case Hole::IntegerType:
    return "using " + Name + " = int;\n";
  case Hole::Constant:
    return "extern __attribute__((device)) const int " + Name + ";\n";
  case Hole::Varying:
    return "#define " + Name + " $varying()\n";
  case Hole::Barrier:
    return "$D void " + Name + "();\n#define " + Name + " " + Name + "();\n";
  case Hole::Object:
    return "extern __attribute__((device)) $Unknown<0> " + Name + ";\n";
  case Hole::Function:
    return "template <class... $A> $D $Unknown<0> " + Name + "($A &&...);\n";
  case Hole::PureFunction:
    return "template <class... $A> __attribute__((pure)) $D $Unknown<0> " +
           Name + "(const $A &...);\n";
  case Hole::WarpFunction:
    return "template <class... $A> __attribute__((annotate(\"warplint_warp\")))"
           " $D $Unknown<0> " +
           Name + "($A &&...);\n";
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
  StringMap<StringRef> Originals{{"$varying", "an undeclared name"},
                                 {"$spare", "an argument's type"}};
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

std::string holeDeclarations(const HoleMap &Holes) {
  std::string Text =
      ("#include \"" + SourceFileSystem::HoleTypeFile + "\"\n").str();
  size_t Number = 0;
  for (const auto &[Key, Name] : nameHoles(Holes))
    Text += declare(Key, Name, ++Number);
  return Text;
}

std::unique_ptr<clang::ASTConsumer> makeConstantHider() {
  return std::make_unique<ConstantHider>();
}

} // namespace warplint
