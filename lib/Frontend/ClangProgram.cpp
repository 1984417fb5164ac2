#include "Frontend/ClangProgram.h"
#include "Frontend/AnalyseUnit.h"
#include "Frontend/Callers.h"
#include "Frontend/DispatchedTypes.h"
#include "Frontend/Guesses.h"
#include "Frontend/InitialValues.h"
#include "Frontend/InsertStatement.h"
#include "Frontend/Lowering.h"
#include "Frontend/Spelling.h"
#include "IR/Arithmetic.h"
#include "Model/StageTimer.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace warplint {
using ir::FunctionId;

ClangProgram::ClangProgram(ASTContext &Context)
    : Context(Context), Layout(Context), Graph(Context), Text(Context, Graph) {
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

/// The headers turn `__block_size__` and `__cluster_dims__` into annotations.
static void readExtents(const FunctionDecl *Kernel, StringRef Annotation,
                        unsigned (&Result)[3]) {
  for (const auto *Note :
       Kernel->getMostRecentDecl()->specific_attrs<AnnotateAttr>()) {
    if (Note->getAnnotation() != Annotation || !Note->args_size() ||
        Note->args_size() > 3)
      continue;
    unsigned Extents[3] = {1, 1, 1};
    for (auto [Axis, Extent] : llvm::enumerate(Note->args()))
      Extents[Axis] = constantOf(Extent, Kernel->getASTContext()).value_or(0);
    if (!llvm::is_contained(Extents, 0u))
      llvm::copy(Extents, Result);
  }
}

/// What a template's value parameter is in all the places that name the
/// template, if they agree. With no such place it is the default.
static std::optional<uint64_t>
agreedValue(const NonTypeTemplateParmDecl *Param,
            ArrayRef<const OverloadExpr *> Spellings) {
  const ASTContext &Context = Param->getASTContext();
  std::optional<uint64_t> Default;
  if (Param->hasDefaultArgument())
    Default =
        constantOf(Param->getDefaultArgument().getSourceExpression(), Context);
  auto ValueIn = [&](const OverloadExpr *Spelling) -> std::optional<uint64_t> {
    ArrayRef<TemplateArgumentLoc> Given = Spelling->template_arguments();
    if (Param->getIndex() >= Given.size())
      return Default;
    const TemplateArgument &Written = Given[Param->getIndex()].getArgument();
    if (Written.getKind() != TemplateArgument::Expression)
      return std::nullopt;
    return constantOf(Written.getAsExpr(), Context);
  };
  if (Spellings.empty())
    return Default;
  return llvm::all_equal(llvm::map_range(Spellings, ValueIn))
             ? ValueIn(Spellings.front())
             : std::nullopt;
}

/// Whether it has a number that only its constructors can set, and one of those
/// does more than copy its arguments.
static bool hasInvariant(const CXXRecordDecl *Class) {
  auto IsGuarded = [](const FieldDecl *Field) {
    return Field->getType()->isIntegerType() &&
           (Field->getAccess() != AS_public ||
            Field->getType().isConstQualified());
  };
  auto Computes = [](const CXXCtorInitializer *Each) {
    return isa<BinaryOperator, CallExpr, ConditionalOperator>(
        Each->getInit()->IgnoreParenImpCasts());
  };
  return !Class->isLambda() && llvm::any_of(Class->fields(), IsGuarded) &&
         llvm::any_of(Class->ctors(), [&](const CXXConstructorDecl *Each) {
           const FunctionDecl *Defined = nullptr;
           const Stmt *Body = Each->getBody(Defined);
           return Each->isUserProvided() &&
                  (!Body || !Body->children().empty() ||
                   llvm::any_of(cast<CXXConstructorDecl>(Defined)->inits(),
                                Computes));
         });
}

/// Whether it points to the user's structures with members of several types,
/// such as the descriptions of tasks. Those of one type are mostly vectors.
static bool pointsToRecords(QualType Ty, const Types &Layout) {
  const CXXRecordDecl *Class =
      Ty->isPointerType() ? Ty->getPointeeCXXRecordDecl() : nullptr;
  return Class && isUsers(Class) && Layout.sizeOf(Ty->getPointeeType()) &&
         Class->hasDefinition() && !Class->isUnion() &&
         !llvm::all_equal(llvm::map_to_vector(
             Class->getDefinition()->fields(), [](const FieldDecl *Each) {
               return Each->getType().getCanonicalType();
             }));
}

ir::Signature ClangProgram::signatureOf(const CallGraph::Node &Node) const {
  const FunctionDecl *Function = Node.Decl;
  ir::Signature Result;
  Result.Name =
      isLambdaCallOperator(Function) ? "lambda" : Function->getNameAsString();
  Result.PatternLoc = patternOf(Function)->getLocation().getRawEncoding();
  Result.IsKernel = isKernel(Function);
  Result.IsPattern = Function->isDependentContext();
  Result.Guesses = guessesOf(Function);
  if (const auto *Bounds =
          Function->getMostRecentDecl()->getAttr<CUDALaunchBoundsAttr>())
    Result.MaxThreads =
        constantOf(Bounds->getMaxThreads(), Context).value_or(0);
  readExtents(Function, "warplint_block_size", Result.BlockThreads);
  readExtents(Function, "warplint_cluster_dims", Result.ClusterBlocks);
  if (Layout.isAggregate(Function->getReturnType()))
    Result.Parameters.push_back({"", ir::Type::Ptr});
  if (hasThis(Function)) {
    Result.Parameters.push_back({"", ir::Type::Ptr, 1});
    Result.Parameters.back().HasInvariant =
        !isDeviceCode(Function) &&
        hasInvariant(cast<CXXMethodDecl>(Function)->getParent());
  }
  for (const ParmVarDecl *Param : Function->parameters()) {
    QualType Ty = Param->getType();
    if (Layout.isAggregate(Ty))
      Result.Parameters.push_back({nameOf(Param).str(), ir::Type::Ptr,
                                   std::max<uint64_t>(Layout.sizeOf(Ty), 1)});
    else
      Result.Parameters.push_back(
          {nameOf(Param).str(),
           ir::widerOf(Layout.scalarOf(Ty), ir::Type::Bool)});
    if (Result.IsKernel && pointsToRecords(Ty, Layout))
      Result.Parameters.back().RecordSize = Layout.sizeOf(Ty->getPointeeType());
  }
  for (const NonTypeTemplateParmDecl *Value : valueParameters(Function)) {
    ir::Parameter Extra{
        nameOf(Value).str(),
        ir::widerOf(Layout.scalarOf(Value->getType()), ir::Type::Bool), 0,
        true};
    Extra.Default = agreedValue(Value, Node.Spellings);
    Result.Parameters.push_back(std::move(Extra));
  }
  return Result;
}

FunctionId ClangProgram::functionId(const FunctionDecl *Function) {
  FunctionId Id = Graph.idOf(Function);
  if (M.Signatures.size() <= Id)
    M.Signatures.resize(Id + 1);
  if (M.Signatures[Id].Name.empty())
    M.Signatures[Id] = signatureOf(Graph[Id]);
  return Id;
}

FunctionId ClangProgram::noteCall(const FunctionDecl *Caller,
                                  const FunctionDecl *Callee) {
  FunctionId Id = functionId(Callee);
  Callees[functionId(Caller)].insert(Id);
  return Id;
}

const ir::Function *ClangProgram::body(FunctionId Id) {
  if (auto Cached = Bodies.find(Id); Cached != Bodies.end())
    return Cached->second.get();
  StageTimer Timer("lower");
  std::unique_ptr<ir::Function> Lowered;
  if (const FunctionDecl *Definition = definitionToEnter(Graph[Id].Decl))
    Lowered = std::make_unique<ir::Function>(Lowering(*this, Definition).run());
  return (Bodies[Id] = std::move(Lowered)).get();
}

std::optional<Replacement>
ClangProgram::insertStatement(const Insertion &Wanted) const {
  std::optional<ir::Edit> Edit =
      editToInsert(Graph[Wanted.Function].Decl, Wanted);
  if (!Edit)
    return std::nullopt;
  return Replacement{locate(Edit->Begin), 0, Edit->Text};
}

static std::string scopeNameOf(const FunctionDecl *Function) {
  llvm::SmallVector<StringRef> Names;
  for (const DeclContext *Outer = patternOf(Function)->getDeclContext(); Outer;
       Outer = Outer->getParent())
    if (const auto *Named = dyn_cast<NamedDecl>(Outer);
        Named && !nameOf(Named).empty())
      Names.push_back(nameOf(Named));
  return llvm::join(llvm::reverse(Names), "::");
}

FunctionScope ClangProgram::scopeOf(FunctionId Function) const {
  auto KeyOf = [&](const FunctionDecl *Each) {
    return std::pair(
        locate(patternOf(Each)->getLocation().getRawEncoding()).File,
        Each->getNameAsString());
  };
  if (Scopes.empty())
    for (FunctionId Id = 0; Id < Graph.size(); ++Id)
      if (const FunctionDecl *Each = Graph[Id].Decl;
          isUsers(Each) && isDeviceCode(Each))
        Scopes[KeyOf(Each)].insert(scopeNameOf(Each));
  const FunctionDecl *Own = Graph[Function].Decl;
  return {scopeNameOf(Own), Scopes[KeyOf(Own)].size() > 1};
}

unsigned ClangProgram::lastLineOf(FunctionId Function) const {
  return locate(patternOf(Graph[Function].Decl)->getEndLoc().getRawEncoding())
      .Line;
}

EntrySpelling ClangProgram::spellEntry(FunctionId Entry) const {
  return warplint::spellEntry(Graph[Entry].Decl, Layout);
}

std::optional<VariableSpelling>
ClangProgram::spellVariable(uint32_t Global) const {
  for (auto [Variable, Id] : GlobalIds)
    if (Id == Global && Variable)
      return warplint::spellVariable(Variable, Layout);
  return std::nullopt;
}

uint32_t ClangProgram::globalId(const VarDecl *Variable, uint64_t ExtraBytes) {
  bool IsShared = Variable->hasAttr<CUDASharedAttr>();
  // All `extern __shared__` arrays start at one address.
  bool IsDynamic = IsShared && Variable->hasExternalStorage();
  auto [Entry, IsNew] = GlobalIds.try_emplace(
      IsDynamic ? nullptr : Variable->getCanonicalDecl(), M.Globals.size());
  uint32_t Id = Entry->second;
  // A kernel is lowered just before it is checked, so this is its name for it.
  if (!IsNew && IsDynamic)
    M.Globals[Id].Name = nameOf(Variable);
  if (!IsNew)
    return Id;
  ir::Global &Result = M.Globals.emplace_back();
  QualType Ty = Variable->getType();
  Result.Name = nameOf(Variable);
  Result.Where = IsShared ? ir::Space::Shared : ir::Space::Global;
  Result.IsDynamic = IsDynamic;
  Result.Size =
      IsDynamic || Ty->isDependentType() ? 0 : Layout.sizeOf(Ty) + ExtraBytes;
  for (const ArrayType *Array = Context.getAsArrayType(Ty);
       Array && Result.Size;
       Array = Context.getAsArrayType(Array->getElementType()))
    Result.Strides.push_back(Layout.sizeOf(Array->getElementType()));
  if (!IsShared)
    setInitialValue(*this, Variable, Result);
  return Id;
}

static bool isPlainCode(const FunctionDecl *Function) {
  while (isLambdaCallOperator(Function))
    if (const auto *Around =
            dyn_cast<FunctionDecl>(Function->getParent()->getParent()))
      Function = Around;
    else
      break;
  return !Function->isDependentContext() && !guessesOf(Function);
}

static bool hasPlainLauncher(const CallGraph &Graph, ArrayRef<Launcher> Above) {
  return llvm::any_of(
      Above, [&](Launcher Each) { return isPlainCode(Graph[Each.Id].Decl); });
}

Entry ClangProgram::spareEntry(FunctionId Id) {
  const CallGraph::Node &Node = Graph[Id];
  Entry Spare{functionId(Node.Decl), /*IsLaunched=*/true};
  Spare.IsSparePattern = true;
  Spare.HasPlainLauncher = !isKernel(Node.Decl) || Node.HasLostCall ||
                           Text.hasDroppedLaunch(Node.Decl) ||
                           hasPlainLauncher(Graph, launchersOf(Graph, Id));
  return Spare;
}

Entry ClangProgram::kernelEntry(FunctionId Id) {
  const CallGraph::Node &Node = Graph[Id];
  Entry Kernel{functionId(Node.Decl)};
  Kernel.IsLaunched = Node.isCalled() || Text.launches(Node.Decl);
  Kernel.IsInTable = Node.IsInTable || Node.IsInLocalTable;
  Kernel.HasLostLaunch = Node.HasLostCall || Text.hasDroppedLaunch(Node.Decl);
  Kernel.Launchers = launchersOf(Graph, Id);
  Kernel.HasPlainLauncher = Kernel.Launchers.empty()
                                ? Kernel.IsLaunched
                                : hasPlainLauncher(Graph, Kernel.Launchers);
  for (const Launcher &Each : Kernel.Launchers)
    functionId(Graph[Each.Id].Decl);
  if (!definitionToEnter(Node.Decl))
    Kernel.Problem = "its declaration has an error";
  return Kernel;
}

static bool isOfCaller(const FunctionDecl *Function) {
  ASTContext &Context = Function->getASTContext();
  const SourceManager &Sources = Context.getSourceManager();
  auto Marker = Context.getTranslationUnitDecl()->lookup(
      &Context.Idents.get(CallersMarker));
  return !Marker.empty() &&
         Sources.isBeforeInTranslationUnit(
             Marker.front()->getLocation(),
             Sources.getExpansionLoc(patternOf(Function)->getLocation()));
}

std::vector<Entry> ClangProgram::entries() {
  size_t Count = Graph.size();
  std::vector<Entry> Kernels, Uncalled, Called, Spare;
  for (FunctionId Id = 0; Id < Count; ++Id) {
    const CallGraph::Node &Node = Graph[Id];
    const FunctionDecl *Function = Node.Decl;
    if (!isUsers(Function) || isParallel(libraryOf(Function)) ||
        (isDeviceCode(Function) && isOfCaller(Function)))
      continue;
    if (const auto *Template = Function->getDescribedFunctionTemplate())
      for (const FunctionDecl *Instance : Template->specializations())
        if (isPassedOver(Instance))
          Spare.emplace_back(Entry{functionId(Function)}).IsPassedOver = true;
    if (Node.IsSparePattern) {
      if (Node.HasSites && isDeviceCode(Function))
        Spare.push_back(spareEntry(Id));
    } else if (isKernel(Function)) {
      if (!onlyRepeatsDispatch(Graph, Id))
        Kernels.push_back(kernelEntry(Id));
    } else if (Node.isHelper()) {
      Entry Helper{functionId(Function), Node.isCalled()};
      Helper.HasPlainLauncher = Helper.IsLaunched;
      const auto *Method = dyn_cast<CXXMethodDecl>(Function);
      Helper.HasLostLaunch =
          (Method && (Method->isVirtual() || isLambdaCallOperator(Method))) ||
          Node.HasLostCall || Node.IsPassed || Node.IsInTable ||
          Node.IsInLocalTable;
      (Node.isCalled() ? Called : Uncalled).push_back(std::move(Helper));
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
  StringRef Quoted = TextOf(Begin, End);
  if (Quoted.empty() && Sources.getFileID(Begin) == Sources.getFileID(End))
    Quoted = TextOf(Sources.getSpellingLoc(Begin), Sources.getSpellingLoc(End));
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Quoted, Words, " \t\r\n\\");
  std::string Line = llvm::join(Words, " ");
  return Line.size() <= MaxLength ? Line : "";
}

} // namespace warplint
