#include "Frontend/InitialValues.h"
#include "Exec/Memory.h"
#include "Frontend/Libraries.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace warplint {

/// A longer array that the host sets is data; a shorter one may be settings.
constexpr uint64_t MaxSettingsBytes = 128;
/// Larger tables of pointers are opaque.
constexpr unsigned MaxTableEntries = 1024;

/// As Types::flatten, for a constant that may hold addresses.
static bool flattenTable(ClangProgram &Unit, const APValue &Value, QualType Ty,
                         uint64_t Offset,
                         std::vector<ir::Global::Datum> &Data) {
  if (Value.isLValue()) {
    const auto *Function = dyn_cast_or_null<FunctionDecl>(
        Value.getLValueBase().dyn_cast<const ValueDecl *>());
    // Nothing can be read at such an address, so a string's letters are opaque.
    if (!Value.isNullPointer())
      Data.push_back(
          {Offset, ir::Type::Ptr,
           addressOfFunction(Function ? Unit.functionId(Function) : ir::None)});
    return Function || Value.isNullPointer() ||
           Value.getLValueBase().dyn_cast<const Expr *>();
  }
  if (Value.isArray() && Value.getArraySize() <= MaxTableEntries &&
      Value.getArrayInitializedElts() == Value.getArraySize()) {
    QualType Element = Unit.Context.getAsArrayType(Ty)->getElementType();
    return llvm::all_of(llvm::seq(Value.getArraySize()), [&](unsigned At) {
      return Data.size() <= MaxTableEntries &&
             flattenTable(Unit, Value.getArrayInitializedElt(At), Element,
                          Offset + At * Unit.Layout.sizeOf(Element), Data);
    });
  }
  const CXXRecordDecl *Record = Ty->getAsCXXRecordDecl();
  if (!Value.isStruct() || !Record || Record->getNumBases())
    return Unit.Layout.flatten(Value, Ty, Offset, Data);
  return llvm::all_of(Record->fields(), [&](const FieldDecl *Field) {
    return !Field->isBitField() &&
           flattenTable(Unit, Value.getStructField(Field->getFieldIndex()),
                        Field->getType(), Offset + Unit.Layout.offsetOf(Field),
                        Data);
  });
}

/// Makes Result known if the variable's initialiser is a constant.
static void takeInitialiser(ClangProgram &Unit, const VarDecl *Variable,
                            ir::Global &Result) {
  Result.Initialiser = ir::Global::Unknown;
  const VarDecl *Initialised = nullptr;
  const Expr *Init = Variable->getAnyInitializer(Initialised);
  if (!Init || Init->isValueDependent() || isa<ParmVarDecl>(Variable) ||
      Variable->getType()->isDependentType() || Initialised->isInvalidDecl())
    return;
  const APValue *Value = Initialised->evaluateValue();
  if (!Value)
    return;
  QualType Ty = Initialised->getType();
  std::vector<ir::Global::Datum> Plain, Table;
  if (Unit.Layout.flatten(*Value, Ty, 0, Plain))
    Result.Data = std::move(Plain);
  else if (flattenTable(Unit, *Value, Ty, 0, Table))
    Result.Data = std::move(Table);
  else
    return;
  Result.Initialiser = ir::Global::Known;
}

static bool keepsInitialValue(const CallGraph &Graph, const VarDecl *Variable) {
  if (Variable->getType().isConstant(Variable->getASTContext()))
    return true;
  // A statement that did not parse may have written it.
  if (Variable->getASTContext().getDiagnostics().hasErrorOccurred())
    return false;
  // A whole program's file that does not share a variable may leave out
  // `static`.
  bool IsPrivate = !Variable->isExternallyVisible() ||
                   Variable->isStaticLocal() ||
                   (Graph.hasMain() && !Variable->isStaticDataMember() &&
                    Variable->getFirstDecl() == Variable->getMostRecentDecl());
  return IsPrivate && !Graph.usesOf(Variable).MayBeWritten;
}

/// The variable of which the host makes a device variable a copy, if it is
/// always the same, and is still as it was initialised.
static const VarDecl *onlySourceOf(const ClangProgram &Unit,
                                   const VarDecl *Variable,
                                   ArrayRef<const Expr *> Sources) {
  if (Sources.size() != 1 || !Sources[0])
    return nullptr;
  const Expr *Address = Sources[0]->IgnoreParenCasts();
  const auto *Taken = dyn_cast<UnaryOperator>(Address);
  if (Taken && Taken->getOpcode() == UO_AddrOf)
    Address = Taken->getSubExpr()->IgnoreParens();
  else if (!Address->getType()->isArrayType())
    return nullptr;
  const auto *Name = dyn_cast<DeclRefExpr>(Address);
  const auto *Source = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (!Source || !keepsInitialValue(Unit.callGraph(), Source) ||
      Unit.Layout.sizeOf(Source->getType()) !=
          Unit.Layout.sizeOf(Variable->getType()))
    return nullptr;
  return Source;
}

static void setDeviceValue(ClangProgram &Unit, const VarDecl *Variable,
                           ir::Global &Result) {
  CallGraph::VariableUses Uses = Unit.callGraph().usesOf(Variable);
  if (Uses.HostSources.empty()) {
    const Expr *Init = Variable->getAnyInitializer();
    const auto *Construction = dyn_cast_or_null<CXXConstructExpr>(Init);
    if (Init && (!Construction || Construction->getNumArgs()))
      takeInitialiser(Unit, Variable, Result);
    Result.IsSetByKernels =
        Uses.MayBeWrittenOnDevice && Variable->getType()->isArithmeticType();
    return;
  }
  // What kernels write is data, whatever the host starts it with.
  if (Uses.MayBeWrittenOnDevice && !Variable->hasAttr<CUDAConstantAttr>())
    return;
  QualType Ty = Variable->getType();
  if (Ty->isArrayType() &&
      (Result.Size > MaxSettingsBytes ||
       Unit.Context.getBaseElementType(Ty)->isFloatingType()))
    return;
  // It is a size or a setting, which the host has chosen.
  Result.Initialiser = ir::Global::Unknown;
  if (const VarDecl *Source = onlySourceOf(Unit, Variable, Uses.HostSources))
    takeInitialiser(Unit, Source, Result);
}

/// Whether the variable is all that the expression reads or calls.
static bool namesOnly(const Stmt *S, const VarDecl *Variable) {
  const auto *Name = dyn_cast<DeclRefExpr>(S);
  return (!Name || Name->getDecl() == Variable) &&
         llvm::all_of(S->children(), [&](const Stmt *Part) {
           return !Part || namesOnly(Part, Variable);
         });
}

/// Whether it may be written other than under a test of itself alone.
static bool hasUnguardedWrite(const Stmt *Body, const VarDecl *Variable) {
  llvm::SmallVector<const Stmt *> Work{Body};
  while (!Work.empty()) {
    const Stmt *S = Work.pop_back_val();
    if (!S)
      continue;
    if (const auto *Name = dyn_cast<DeclRefExpr>(S);
        Name && Name->getDecl() == Variable)
      return true;
    const auto *Cast = dyn_cast<ImplicitCastExpr>(S);
    const auto *Guard = dyn_cast<IfStmt>(S);
    if (Guard && Guard->getCond() && !Guard->getElse() &&
        namesOnly(Guard->getCond(), Variable))
      Work.push_back(Guard->getCond());
    else if (!Cast || Cast->getCastKind() != CK_LValueToRValue ||
             !isa<DeclRefExpr>(Cast->getSubExpr()->IgnoreParens()))
      llvm::copy(S->children(), std::back_inserter(Work));
  }
  return false;
}

bool isCachedResult(const VarDecl *Variable) {
  const auto *Function = dyn_cast<FunctionDecl>(Variable->getDeclContext());
  return Function && Variable->isStaticLocal() && !isDeviceCode(Function) &&
         !Variable->isConstexpr() && Variable->getInit() &&
         Variable->getType()->isIntegerType() &&
         !Variable->getType()->isBooleanType() &&
         !Variable->isUsableInConstantExpressions(Variable->getASTContext()) &&
         !hasUnguardedWrite(Function->getBody(), Variable);
}

void setInitialValue(ClangProgram &Unit, const VarDecl *Variable,
                     ir::Global &Result) {
  bool OnDevice = Variable->hasAttr<CUDADeviceAttr>() ||
                  Variable->hasAttr<CUDAConstantAttr>() ||
                  Variable->hasAttr<HIPManagedAttr>();
  if (OnDevice && !Variable->getType().isConstant(Unit.Context))
    setDeviceValue(Unit, Variable, Result);
  else if (keepsInitialValue(Unit.callGraph(), Variable))
    takeInitialiser(Unit, Variable, Result);
  else
    Result.Initialiser = ir::Global::Unknown;
}

} // namespace warplint
