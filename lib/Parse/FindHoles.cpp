#include "Parse/FillHoles.h"

using namespace llvm;

namespace warplint {
namespace {

using Lack = ParseError::Lack;

/// A name in one of these may be a collective, which must not pass unnoticed.
bool holdsPrimitives(StringRef Namespace) {
  return is_contained({"cub", "cooperative_groups", "cg", "nvcuda", "wmma"},
                      Namespace);
}

bool isBareCall(const HoleReader &Reader, size_t At) {
  return At + 1 < Reader.tokens().size() &&
         Reader.tokens()[At + 1].Text == "(" && Reader.startOfName(At) == At;
}

class HoleFinder {
public:
  HoleFinder(SourceStore &Store, const ParseResult &Parsed, HoleMap &Holes)
      : Store(Store), Parsed(Parsed), Holes(Holes), HadHoles(!Holes.empty()) {}

  bool run() {
    for (const ParseError &Error : Parsed.Errors)
      noteQualifiers(Error);
    for (const ParseError &Error : Parsed.Errors)
      addFor(Error, /*EvenIfDeclared=*/false);
    addOtherUses();
    dropDeclarators();
    spreadIntegerTypes();
    spreadArrayBounds();
    // A declaration that failed comes back once its own holes are filled.
    if (!Changed)
      for (const ParseError &Error : Parsed.Errors)
        addFor(Error, /*EvenIfDeclared=*/true);
    return Changed;
  }

private:
  const HoleReader &readerOf(const std::string &File) {
    return Readers.try_emplace(File, Store.get(File).code()).first->second;
  }

  bool isDeclared(StringRef Name) {
    auto [Entry, IsNew] = Declared.try_emplace(Name);
    if (IsNew)
      Entry->second = any_of(Parsed.Visible.Files, [&](const auto &File) {
        SourceFile &Source = Store.get(File.first);
        return Source.vocabulary().Mentioned.contains(Name) &&
               (Source.vocabulary().Declared.contains(Name) ||
                StringRef(Source.text())
                    .contains(("using " + Name + " =").str()));
      });
    return Entry->second;
  }

  bool isInDeviceCode(const std::string &File, unsigned Line) const {
    return none_of(Parsed.Functions, [&](const FunctionSpan &Function) {
      return Function.holds(File, Line) && !Function.IsKernel &&
             !Function.IsDevice;
    });
  }

  /// Holes do not overlap: the one that starts first stays.
  void add(const std::string &File, std::optional<Hole> Found) {
    if (!Found || Found->Tokens.empty())
      return;
    std::map<unsigned, Hole> &InFile = Holes[File];
    unsigned First = Found->Tokens.front().first;
    // Its function may have turned out to be device code.
    if (auto Old = InFile.find(First); Old != InFile.end() &&
                                       Old->second.Kind == Hole::Check &&
                                       Found->Kind == Hole::Function)
      InFile.erase(Old);
    auto Next = InFile.upper_bound(First);
    if (Next != InFile.begin() &&
        std::prev(Next)->second.Tokens.back().first >= First)
      return;
    InFile.erase(Next, InFile.upper_bound(Found->Tokens.back().first));
    InFile[First] = std::move(*Found);
    Changed = true;
  }

  void addName(const std::string &File, size_t At) {
    const HoleReader &Reader = readerOf(File);
    if (!holdsPrimitives(Reader.tokens()[Reader.startOfName(At)].Text))
      add(File,
          Reader.nameAt(At, isInDeviceCode(File, Reader.tokens()[At].Line)));
  }

  /// Clang takes an unknown qualifier for a type or a name, and often complains
  /// only of what follows it.
  void noteQualifiers(const ParseError &Error) {
    constexpr size_t Reach = 6;
    if (Error.SpellingFile.empty())
      return;
    const HoleReader &Reader = readerOf(Error.SpellingFile);
    std::optional<size_t> At = Reader.tokenAt(Error.SpellingOffset);
    if (!At)
      return;
    for (size_t I = *At - std::min(*At, Reach); I <= *At; ++I)
      if (StringRef Word = Reader.tokens()[I].Text;
          !Parsed.Macros.contains(Word) && Reader.qualifierAt(I)) {
        Qualifiers.insert(Word);
        add(Error.SpellingFile, Reader.qualifierAt(I));
      }
  }

  void changeKind(const ParseError &Error, Hole::Class Kind) {
    std::map<unsigned, Hole> &InFile = Holes[Error.SpellingFile];
    auto Found = InFile.find(Error.SpellingOffset);
    if (Found != InFile.end() &&
        !(Kind == Hole::Type && Found->second.Kind == Hole::IntegerType))
      Changed |= std::exchange(Found->second.Kind, Kind) != Kind;
  }

  /// Its condition is known only at run time now.
  void dropConstexpr(const std::string &File, size_t Condition) {
    constexpr size_t Reach = 64;
    ArrayRef<Token> Before =
        readerOf(File).tokens().take_front(Condition).take_back(Reach);
    for (const Token &Each : reverse(Before))
      if (Each.Text == "constexpr") {
        unsigned Offset = Each.Text.data() - Store.get(File).code().data();
        return add(File, Hole{Hole::Blank, "", {{Offset, Each.Text.size()}}});
      }
  }

  /// What fills a hole fits no kernel's parameter, and all of a formula's
  /// overloads alike.
  void addForCall(const std::string &File, size_t At) {
    if (!HadHoles)
      return;
    const HoleReader &Reader = readerOf(File);
    add(File, Reader.launchEndAfter(At));
    if (!holdsPrimitives(Reader.tokens()[Reader.startOfName(At)].Text) &&
        isInDeviceCode(File, Reader.tokens()[At].Line))
      add(File, Reader.formulaAt(At));
  }

  void addFor(const ParseError &Error, bool EvenIfDeclared) {
    const std::string &File = Error.SpellingFile;
    if (File.empty() || Error.Lacks == Lack::Nothing)
      return;
    const HoleReader &Reader = readerOf(File);
    std::optional<size_t> At = Reader.tokenAt(Error.SpellingOffset);
    if (!At)
      return;
    if (Error.Lacks == Lack::Type)
      return changeKind(Error, Hole::Type);
    if (Error.Lacks == Lack::Value)
      return changeKind(Error, Hole::Constant);
    if (Error.Lacks == Lack::Conversion)
      return add(File, Hole{Hole::Cast,
                            "",
                            {{Error.SpellingOffset,
                              Reader.tokens()[*At].Text.size()}}});
    if (Error.Lacks == Lack::Overload)
      return addForCall(File, *At);
    if (Error.Lacks == Lack::ConstantCondition)
      return dropConstexpr(File, *At);
    size_t First = Reader.startOfName(*At);
    StringRef Word = Reader.tokens()[*At].Text;
    if (Error.Lacks == Lack::Member && First == *At) {
      for (Hole &Member : Reader.membersFrom(*At))
        add(File, std::move(Member));
    } else if (Error.Lacks == Lack::Member || EvenIfDeclared ||
               !isDeclared(Word)) {
      addName(File, *At);
      if (First == *At && Word.size() > 1 && Word.lower() == Word)
        Namespaces.insert(Word);
      if (First == *At && Error.Lacks == Lack::Name && !EvenIfDeclared &&
          isBareCall(Reader, *At))
        Functions.insert(Word);
    }
  }

  /// Clang skips what follows an error, so each use would take another parse.
  void addOtherUses() {
    for (const auto &[File, Lines] : Parsed.Visible.Files) {
      const StringSet<> &Words = Store.get(File).vocabulary().Mentioned;
      auto IsMentioned = [&](StringRef Word) { return Words.contains(Word); };
      if (none_of(Qualifiers.keys(), IsMentioned) &&
          none_of(Namespaces.keys(), IsMentioned) && !Holes.count(File))
        continue;
      const HoleReader &Reader = readerOf(File);
      for (auto [At, Each] : enumerate(Reader.tokens().drop_back()))
        if (Qualifiers.contains(Each.Text))
          add(File, Reader.qualifierAt(At));
        else if (Reader.tokens()[At + 1].Text == "::" &&
                 Namespaces.contains(Each.Text) && Reader.startOfName(At) == At)
          addName(File, At);
        else if (Functions.contains(Each.Text) && isBareCall(Reader, At))
          addName(File, At);
    }
  }

  /// Clang reads "lib::Array<int> x" as comparisons, and so misses "x" too. It
  /// also skips the declarators after an array whose bound has an error.
  void dropDeclarators() {
    for (auto &[File, InFile] : Holes) {
      const HoleReader &Reader = readerOf(File);
      StringSet<> Variables;
      for (auto Each = InFile.begin(); Each != InFile.end();) {
        const Hole &Found = Each->second;
        if (Found.Kind == Hole::Type)
          for (StringRef Name : Reader.declaratorsAfter(Found))
            Variables.insert(Name);
        if (Found.IsArrayBound)
          for (StringRef Name : Reader.laterDeclarators(Found))
            Variables.insert(Name);
        bool IsVariable =
            is_contained({Hole::Constant, Hole::Varying, Hole::Object,
                          Hole::Function, Hole::PureFunction,
                          Hole::WarpFunction, Hole::CommonHelper,
                          Hole::WarpSize, Hole::Check},
                         Found.Kind) &&
            Variables.contains(Found.Name);
        Each = IsVariable ? InFile.erase(Each) : std::next(Each);
      }
    }
  }

  /// An integer type is one wherever it is named. And as a template argument,
  /// "Mode::Fast" reads like a type.
  void spreadIntegerTypes() {
    StringSet<> Enumerations;
    for (const auto &InFile : make_second_range(Holes))
      for (const Hole &Each : make_second_range(InFile))
        if (Each.Kind == Hole::IntegerType)
          Enumerations.insert(Each.Name);
    for (auto &InFile : make_second_range(Holes))
      for (Hole &Each : make_second_range(InFile))
        if (Each.Kind == Hole::Type && Enumerations.contains(Each.Name))
          Each.Kind = Hole::IntegerType;
        else if (Each.Kind == Hole::Type &&
                 StringRef(Each.Name).contains("::") &&
                 Enumerations.contains(StringRef(Each.Name).rsplit("::").first))
          Each.Kind = Hole::Constant;
  }

  /// A macro that sizes an array is a constant wherever it is used.
  void spreadArrayBounds() {
    StringSet<> Bounds;
    for (const auto &InFile : make_second_range(Holes))
      for (const Hole &Each : make_second_range(InFile))
        if (Each.IsArrayBound && isSpeltLikeMacro(Each.Name))
          Bounds.insert(Each.Name);
    for (auto &InFile : make_second_range(Holes))
      for (Hole &Each : make_second_range(InFile))
        if (Each.Kind == Hole::Varying && Bounds.contains(Each.Name))
          Each.Kind = Hole::Constant;
  }

  SourceStore &Store;
  const ParseResult &Parsed;
  HoleMap &Holes;
  const bool HadHoles;
  std::map<std::string, HoleReader> Readers;
  StringMap<bool> Declared;
  StringSet<> Qualifiers, Namespaces, Functions;
  bool Changed = false;
};

} // namespace

bool findHoles(SourceStore &Store, const ParseResult &Parsed, HoleMap &Holes) {
  return HoleFinder(Store, Parsed, Holes).run();
}

} // namespace warplint
