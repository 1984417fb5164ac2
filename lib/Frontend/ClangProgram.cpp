#include "Frontend/ClangProgram.h"
#include "Frontend/Lowering.h"
#include "IR/Arithmetic.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace warplint {
using ir::FunctionId;

ClangProgram::ClangProgram(ASTContext &Context)
    : Context(Context), Layout(Context), Graph(Context) {
  StringRef Processor = Context.getTargetInfo().getTargetOpts().CPU;
  if (Processor.consume_front("sm_") &&
      !Processor.consumeInteger(10, M.Architecture))
    M.Architecture *= 10;
}

llvm::SmallVector<const NonTypeTemplateParmDecl *>
ClangProgram::valueParameters(const FunctionDecl *Function) {
  llvm::SmallVector<const NonTypeTemplateParmDecl *> Values;
  if (const FunctionTemplateDecl *Template =
          Function->getDescribedFunctionTemplate())
    for (const NamedDecl *Each : *Template->getTemplateParameters())
      if (const auto *Value = dyn_cast<NonTypeTemplateParmDecl>(Each))
        Values.push_back(Value);
  return Values;
}

static std::optional<uint64_t> constantOf(const Expr *E,
                                          const ASTContext &Context) {
  Expr::EvalResult Result;
  if (!E || E->isValueDependent() || !E->EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt().extOrTrunc(64).getZExtValue();
}

ir::Signature ClangProgram::signatureOf(const FunctionDecl *Function) const {
  ir::Signature Result;
  Result.Name =
      isLambdaCallOperator(Function) ? "lambda" : Function->getNameAsString();
  Result.PatternLoc = patternOf(Function)->getLocation().getRawEncoding();
  Result.IsKernel = isKernel(Function);
  if (const auto *Bounds =
          Function->getMostRecentDecl()->getAttr<CUDALaunchBoundsAttr>())
    Result.MaxThreads =
        constantOf(Bounds->getMaxThreads(), Context).value_or(0);
  if (Layout.isAggregate(Function->getReturnType()))
    Result.Parameters.push_back({"", ir::Type::Ptr});
  if (hasThis(Function))
    Result.Parameters.push_back({"", ir::Type::Ptr, 1});
  for (const ParmVarDecl *Param : Function->parameters()) {
    QualType Ty = Param->getType();
    if (Layout.isAggregate(Ty))
      Result.Parameters.push_back({nameOf(Param).str(), ir::Type::Ptr,
                                   std::max<uint64_t>(Layout.sizeOf(Ty), 1)});
    else
      Result.Parameters.push_back(
          {nameOf(Param).str(),
           ir::widerOf(Layout.scalarOf(Ty), ir::Type::Bool)});
  }
  for (const NonTypeTemplateParmDecl *Value : valueParameters(Function)) {
    ir::Parameter Extra{
        nameOf(Value).str(),
        ir::widerOf(Layout.scalarOf(Value->getType()), ir::Type::Bool), 0,
        true};
    if (Value->hasDefaultArgument())
      Extra.Default = constantOf(
          Value->getDefaultArgument().getSourceExpression(), Context);
    Result.Parameters.push_back(std::move(Extra));
  }
  return Result;
}

FunctionId ClangProgram::functionId(const FunctionDecl *Function) {
  FunctionId Id = Graph.idOf(Function);
  if (M.Signatures.size() <= Id)
    M.Signatures.resize(Id + 1);
  if (M.Signatures[Id].Name.empty())
    M.Signatures[Id] = signatureOf(Graph[Id].Decl);
  return Id;
}

const ir::Function *ClangProgram::body(FunctionId Id) {
  if (auto Cached = Bodies.find(Id); Cached != Bodies.end())
    return Cached->second.get();
  std::unique_ptr<ir::Function> Lowered;
  if (const FunctionDecl *Definition = definitionToEnter(Graph[Id].Decl))
    Lowered = std::make_unique<ir::Function>(Lowering(*this, Definition).run());
  return (Bodies[Id] = std::move(Lowered)).get();
}

uint32_t ClangProgram::globalId(const VarDecl *Variable) {
  bool IsShared = Variable->hasAttr<CUDASharedAttr>();
  // All `extern __shared__` arrays start at one address.
  bool IsDynamic = IsShared && Variable->hasExternalStorage();
  auto [Entry, IsNew] = GlobalIds.try_emplace(
      IsDynamic ? nullptr : Variable->getCanonicalDecl(), M.Globals.size());
  uint32_t Id = Entry->second;
  if (!IsNew)
    return Id;
  ir::Global &Result = M.Globals.emplace_back();
  QualType Ty = Variable->getType();
  Result.Name = nameOf(Variable);
  Result.Where = IsShared ? ir::Space::Shared : ir::Space::Global;
  Result.Size = IsDynamic || Ty->isDependentType() ? 0 : Layout.sizeOf(Ty);
  if (IsShared)
    return Id;

  const VarDecl *Initialised = nullptr;
  const Expr *Init = Variable->getAnyInitializer(Initialised);
  bool OnDevice = Variable->hasAttr<CUDADeviceAttr>() ||
                  Variable->hasAttr<CUDAConstantAttr>() ||
                  Variable->hasAttr<HIPManagedAttr>();
  bool IsConstant = Ty.isConstant(Context);
  // A single constant is a size or a setting, which the host has chosen.
  if (!IsConstant && !Ty->isArrayType() && Graph.isSetByHost(Variable)) {
    Result.Initialiser = ir::Global::Unknown;
    return Id;
  }
  const auto *Construction = dyn_cast_or_null<CXXConstructExpr>(Init);
  if (OnDevice && !IsConstant &&
      (!Init || (Construction && !Construction->getNumArgs())))
    return Id;
  Result.Initialiser = ir::Global::Unknown;
  if (!Init || Init->isValueDependent() || Ty->isDependentType() ||
      Initialised->isInvalidDecl() || isa<ParmVarDecl>(Variable) ||
      !(OnDevice || IsConstant))
    return Id;
  if (const APValue *Value = Initialised->evaluateValue();
      Value && Layout.flatten(*Value, Initialised->getType(), 0, Result.Data))
    Result.Initialiser = ir::Global::Known;
  else
    Result.Data.clear();
  return Id;
}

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

// Error recovery may have dropped the launch from the AST, or the preprocessor
// hidden it. Its arguments are then unknown, not free.
bool ClangProgram::textLaunches(const FunctionDecl *Kernel) {
  const SourceManager &Sources = Context.getSourceManager();
  for (FileID File :
       {Sources.getMainFileID(),
        Sources.getFileID(Sources.getExpansionLoc(Kernel->getLocation()))}) {
    if (!ScannedFiles.insert(File.getHashValue()).second)
      continue;
    StringRef Text = Sources.getBufferData(File);
    for (size_t At = Text.find("<<<"); At != StringRef::npos;
         At = Text.find("<<<", At + 3)) {
      StringRef Before = Text.take_front(At);
      StringRef Line = Before.substr(Before.rfind('\n') + 1).ltrim();
      if (!Line.contains("//") && !Line.starts_with("*") &&
          !Line.starts_with("/*"))
        LaunchedInText.insert(trailingName(Before));
    }
  }
  return LaunchedInText.contains(nameOf(Kernel));
}

std::vector<Entry> ClangProgram::entries() {
  size_t Count = Graph.size();
  std::vector<Entry> Kernels, Uncalled, Called, Spare;
  for (FunctionId Id = 0; Id < Count; ++Id) {
    const CallGraph::Node &Node = Graph[Id];
    const FunctionDecl *Function = Node.Decl;
    if (!isUsers(Function) || isParallel(libraryOf(Function)))
      continue;
    if (Node.IsSparePattern) {
      if (Node.HasSites && isDeviceCode(Function))
        Spare.push_back({functionId(Function),
                         /*IsLaunched=*/true,
                         {},
                         "",
                         /*IsSparePattern=*/true});
    } else if (isKernel(Function)) {
      Entry &Kernel = Kernels.emplace_back(Entry{functionId(Function)});
      Kernel.IsLaunched = Node.isCalled() || textLaunches(Function);
      for (FunctionId Launcher : Graph.launchersOf(Id))
        Kernel.Launchers.push_back(functionId(Graph[Launcher].Decl));
      if (!definitionToEnter(Function))
        Kernel.Problem = "its declaration has an error";
    } else if (Node.isHelper()) {
      (Node.isCalled() ? Called : Uncalled)
          .push_back({functionId(Function), Node.isCalled()});
    }
  }
  // Callers mostly stand below what they call.
  llvm::append_range(Kernels, Uncalled);
  llvm::append_range(Kernels, llvm::reverse(Called));
  llvm::append_range(Kernels, Spare);
  return Kernels;
}

Location ClangProgram::locate(ir::SourceRef Where) const {
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation InFile =
      Sources.getFileLoc(SourceLocation::getFromRawEncoding(Where));
  if (InFile.isInvalid())
    return {};
  auto [File, Offset] = Sources.getDecomposedLoc(InFile);
  return {Sources.getFilename(InFile).str(),
          Sources.getLineNumber(File, Offset),
          Sources.getColumnNumber(File, Offset), Offset, Where};
}

bool ClangProgram::isUserCode(ir::SourceRef Where) const {
  SourceLocation Loc = SourceLocation::getFromRawEncoding(Where);
  return Loc.isValid() && !Context.getSourceManager().isInSystemHeader(Loc);
}

std::string ClangProgram::quote(ir::SourceRef First, ir::SourceRef Last) const {
  constexpr size_t MaxLength = 90;
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation Begin = SourceLocation::getFromRawEncoding(First);
  SourceLocation End = SourceLocation::getFromRawEncoding(Last);
  auto TextOf = [&](SourceLocation From, SourceLocation To) {
    return Lexer::getSourceText(CharSourceRange::getTokenRange(From, To),
                                Sources, Context.getLangOpts());
  };
  if (Begin.isInvalid() || End.isInvalid())
    return "";
  StringRef Text = TextOf(Begin, End);
  if (Text.empty() && Sources.getFileID(Begin) == Sources.getFileID(End))
    Text = TextOf(Sources.getSpellingLoc(Begin), Sources.getSpellingLoc(End));
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words, " \t\r\n\\");
  std::string Line = llvm::join(Words, " ");
  return Line.size() <= MaxLength ? Line : "";
}

} // namespace warplint
