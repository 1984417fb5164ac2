#include "Frontend/LaunchText.h"
#include "Frontend/Libraries.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace warplint {

/// The name that Text ends with, before any template arguments.
static StringRef trailingName(StringRef Text) {
  constexpr size_t MaxLength = 1000;
  Text = Text.take_back(MaxLength).rtrim(" \t\r\n\\");
  for (int Depth = 0; !Text.empty() && (Depth > 0 || Text.back() == '>');
       Text = Text.drop_back())
    Depth += (Text.back() == '>') - (Text.back() == '<');
  Text = Text.rtrim();
  size_t Length = 0;
  while (Length < Text.size() &&
         isAsciiIdentifierContinue(Text[Text.size() - 1 - Length]))
    ++Length;
  return Text.take_back(Length);
}

bool LaunchText::holdsFunction(SourceLocation Begin, SourceLocation End) const {
  const SourceManager &Sources = Context.getSourceManager();
  for (ir::FunctionId Id = 0; Id < Graph.size(); ++Id)
    if (SourceLocation Where =
            Sources.getExpansionLoc(Graph[Id].Decl->getLocation());
        Begin < Where && Where < End)
      return true;
  return false;
}

void LaunchText::scan(FileID File) {
  const SourceManager &Sources = Context.getSourceManager();
  StringRef Text = Sources.getBufferData(File);
  if (!Text.contains("<<<"))
    return;
  SourceLocation Start = Sources.getLocForStartOfFile(File);
  Lexer Raw(Start, Context.getLangOpts(), Text.begin(), Text.begin(),
            Text.end());
  // Where each open arm of a conditional begins.
  llvm::SmallVector<SourceLocation> Arms;
  bool InDirective = false, FollowsHash = false;
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next)) {
    if (std::exchange(FollowsHash, false) && Next.is(tok::raw_identifier)) {
      StringRef Word = Next.getRawIdentifier();
      if ((Word.starts_with("el") || Word == "endif") && !Arms.empty())
        Arms.pop_back();
      if (Word.starts_with("el") || Word.starts_with("if"))
        Arms.push_back(Next.getLocation());
    }
    if (Next.isAtStartOfLine())
      InDirective = FollowsHash = Next.is(tok::hash);
    if (Next.isNot(tok::lesslessless))
      continue;
    StringRef Name = trailingName(
        Text.take_front(Sources.getFileOffset(Next.getLocation())));
    Launched.insert(Name);
    SourceLocation Where = Start.getLocWithOffset(Name.data() - Text.data());
    if (Graph.namesKernelAt(Where))
      continue;
    Unresolved.insert(Name);
    // A macro may be unused, and an arm with no function in it inactive.
    if (!InDirective && (Arms.empty() || holdsFunction(Arms.back(), Where)))
      Dropped.insert(Name);
  }
}

void LaunchText::scanFilesOf(const FunctionDecl *Kernel) {
  const SourceManager &Sources = Context.getSourceManager();
  for (FileID File :
       {Sources.getMainFileID(),
        Sources.getFileID(Sources.getExpansionLoc(Kernel->getLocation()))})
    if (File.isValid() && Scanned.insert(File).second)
      scan(File);
}

/// Whether the name stands where an argument or an initialiser begins, as it
/// does for a macro or a function that launches.
static bool isPassedIn(StringRef Text, StringRef Name) {
  for (size_t At = Text.find(Name); At != StringRef::npos;
       At = Text.find(Name, At + 1)) {
    StringRef Before = Text.take_front(At).rtrim(),
              After = Text.drop_front(At + Name.size()).ltrim();
    if (!Before.empty() && StringRef("(),=&").contains(Before.back()) &&
        !After.empty() && StringRef("),;<").contains(After.front()) &&
        !Before.substr(Before.rfind('\n') + 1).contains("//"))
      return true;
  }
  return false;
}

static bool isPassedInText(const FunctionDecl *Kernel) {
  const SourceManager &Sources = Kernel->getASTContext().getSourceManager();
  FileID Main = Sources.getMainFileID(),
         Own =
             Sources.getFileID(Sources.getExpansionLoc(Kernel->getLocation()));
  // A macro that is given the name may be what defines the kernel.
  StringRef Text = Own.isValid() ? Sources.getBufferData(Own) : "";
  size_t Defined = Sources.getFileOffset(
      Sources.getExpansionRange(Kernel->getLocation()).getEnd());
  StringRef Name = nameOf(Kernel);
  return !Name.empty() &&
         (isPassedIn(Text.substr(Defined), Name) ||
          (Own != Main && isPassedIn(Sources.getBufferData(Main), Name)));
}

/// Overloads with as many parameters may share a launch, as under a `typedef`
/// that a build picks.
static bool hasOnlyUnlikeOverloads(const FunctionDecl *Kernel) {
  auto Named = Kernel->getDeclContext()->getRedeclContext()->lookup(
      Kernel->getDeclName());
  return Kernel->getTemplatedKind() == FunctionDecl::TK_NonTemplate &&
         !Named.empty() && !Named.isSingleResult() &&
         llvm::all_of(Named, [&](const NamedDecl *Each) {
           const auto *Other = dyn_cast<FunctionDecl>(Each);
           return Other && (declaresSameEntity(Other, Kernel) ||
                            Other->getNumParams() != Kernel->getNumParams());
         });
}

bool LaunchText::launches(const FunctionDecl *Kernel) {
  scanFilesOf(Kernel);
  // The launches that Clang has resolved are those of another overload.
  bool IsOverloaded = !Context.getDiagnostics().hasErrorOccurred() &&
                      hasOnlyUnlikeOverloads(Kernel);
  return (IsOverloaded ? Unresolved : Launched).contains(nameOf(Kernel)) ||
         (Context.getDiagnostics().hasErrorOccurred() &&
          isPassedInText(Kernel));
}

bool LaunchText::hasDroppedLaunch(const FunctionDecl *Kernel) {
  if (!Context.getDiagnostics().hasErrorOccurred())
    return false;
  scanFilesOf(Kernel);
  return Dropped.contains(nameOf(Kernel));
}

} // namespace warplint
