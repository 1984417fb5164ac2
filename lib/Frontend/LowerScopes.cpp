// The ends of objects' lives: destructors, and the jumps that run them.

#include "Frontend/Lowering.h"
#include "IR/Arithmetic.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

/// The destructors of a longer array are one unknown call.
constexpr uint64_t MaxDestroyedElements = 8;

static const CXXDestructorDecl *destructorOf(const CXXRecordDecl *Class) {
  if (!Class || !Class->hasDefinition() || Class->isInvalidDecl() ||
      Class->isDependentType() || Class->hasTrivialDestructor())
    return nullptr;
  return Class->getDestructor();
}

/// Adds the destructors that have to be lowered for an object and its parts.
/// Those of the libraries only give memory back.
static void addDestructors(QualType Ty,
                           llvm::SmallSetVector<const FunctionDecl *, 8> &To) {
  const CXXDestructorDecl *Destructor =
      destructorOf(Ty->getBaseElementTypeUnsafe()->getAsCXXRecordDecl());
  if (!Destructor || !(isUsers(Destructor) || Destructor->isNoReturn()))
    return;
  if (Destructor->isUserProvided() && !To.insert(Destructor))
    return;
  for (const CXXBaseSpecifier &Base : Destructor->getParent()->bases())
    addDestructors(Base.getType(), To);
  for (const FieldDecl *Field : Destructor->getParent()->fields())
    addDestructors(Field->getType(), To);
}

static bool needsDestruction(QualType Ty) {
  llvm::SmallSetVector<const FunctionDecl *, 8> Destructors;
  addDestructors(Ty, Destructors);
  return !Destructors.empty();
}

static bool destructionSynchronises(QualType Ty) {
  llvm::SmallSetVector<const FunctionDecl *, 8> Called;
  addDestructors(Ty, Called);
  for (size_t At = 0; At < Called.size(); ++At) {
    if (findIntrinsic(nameOf(Called[At])) ||
        hasPrimitives(libraryOf(Called[At])))
      return true;
    if (!isDeviceCode(Called[At]) || !isUsers(Called[At]))
      continue;
    for (llvm::SmallVector<const Stmt *> Work{Called[At]->getBody()};
         !Work.empty();) {
      const Stmt *S = Work.pop_back_val();
      if (!S)
        continue;
      if (isa<AsmStmt>(S))
        return true;
      if (const auto *Call = dyn_cast<CallExpr>(S);
          Call && Call->getDirectCallee())
        Called.insert(Call->getDirectCallee());
      llvm::copy(S->children(), std::back_inserter(Work));
    }
  }
  return false;
}

Lowering::Scope::Scope(Lowering &Owner, const Stmt *Whole)
    : Owner(Owner), Survivors(Owner.Locals.size()),
      End(Owner.ScopeEnd, Whole ? Whole->getEndLoc() : SourceLocation()) {}

Lowering::Scope::~Scope() {
  while (Owner.Locals.size() > Survivors)
    Owner.destroyLastLocal();
}

Lowering::FullExpression::~FullExpression() {
  while (Owner.Temporaries.size() > Survivors) {
    LiveObject Last = std::move(Owner.Temporaries.back());
    Owner.Temporaries.pop_back();
    llvm::SaveAndRestore Here(Owner.B.Loc, Last.Loc);
    Owner.destroy(Last.Address, Last.Ty);
  }
}

void Lowering::addTemporary(ValueId Address, QualType Ty) {
  if (needsDestruction(Ty))
    Temporaries.push_back({Address, Ty, B.Loc});
}

void Lowering::addLocal(ValueId Address, QualType Ty) {
  if (!needsDestruction(Ty))
    return;
  LiveObject Local{Address, Ty, B.Loc, ScopeEnd};
  if (destructionSynchronises(Ty)) {
    Local.Shared = B.newBlock();
    Local.Selector = B.slot(ir::sizeOf(ir::Type::I32));
  }
  Locals.push_back(std::move(Local));
}

void Lowering::destroyLastLocal() {
  LiveObject Last = std::move(Locals.back());
  Locals.pop_back();
  llvm::SaveAndRestore Here(B.Loc, Last.Loc);
  if (Last.Shared != None) {
    B.store(Last.Selector, B.constant(ir::Type::I32, 0));
    B.enter(Last.Shared);
  }
  destroy(Last.Address, Last.Ty);
  for (auto [Position, To] : llvm::enumerate(Last.Jumps)) {
    B.Loc = To.From;
    BlockId Taken = B.newBlock(), Next = B.newBlock();
    B.branch(B.arithmetic(Op::Eq, B.load(ir::Type::I32, Last.Selector),
                          B.constant(ir::Type::I32, int64_t(Position) + 1)),
             Taken, Next);
    B.enter(Taken);
    leaveFor(To);
    B.enter(Next);
  }
}

void Lowering::leaveFor(Destination To) {
  for (size_t At = Locals.size(); At-- > To.Survivors;) {
    LiveObject &Local = Locals[At];
    if (Local.Shared != None) {
      Local.Jumps.push_back(To);
      B.store(Local.Selector,
              B.constant(ir::Type::I32, int64_t(Local.Jumps.size())));
      return B.jump(Local.Shared);
    }
    llvm::SaveAndRestore Here(B.Loc, Local.Loc);
    destroy(Local.Address, Local.Ty);
  }
  if (To.Block == None)
    B.leave(Op::Exit);
  else
    B.jump(To.Block);
}

void Lowering::jumpToLabel(const LabelDecl *Label) {
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation Target =
      Label->getStmt() ? Label->getStmt()->getBeginLoc() : SourceLocation();
  auto Survives = [&](const LiveObject &Local) {
    SourceLocation Begin = SourceLocation::getFromRawEncoding(Local.Loc);
    return Target.isInvalid() || Begin.isInvalid() || Local.Until.isInvalid() ||
           (Sources.isBeforeInTranslationUnit(Begin, Target) &&
            Sources.isBeforeInTranslationUnit(Target, Local.Until));
  };
  size_t Survivors = llvm::find_if_not(Locals, Survives) - Locals.begin();
  leaveFor({blockOf(Label), Survivors, B.Loc});
}

void Lowering::destroy(ValueId Object, QualType Ty) {
  if (!needsDestruction(Ty))
    return;
  const CXXDestructorDecl *Destructor = destructorOf(Ty->getAsCXXRecordDecl());
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Ty);
      Array &&
      Context.getConstantArrayElementCount(Array) <= MaxDestroyedElements) {
    QualType Element = Array->getElementType();
    for (uint64_t At = Array->getZExtSize(); At--;)
      destroy(B.offset(Object, At * Layout.sizeOf(Element)), Element);
  } else if (Destructor && Destructor->isNoReturn()) {
    B.leave(Op::Trap);
  } else if (Destructor && !Destructor->isUserProvided()) {
    destroyParts(Object, Destructor->getParent());
  } else if (Destructor && definitionToEnter(Destructor)) {
    B.emit(Op::Call, ir::Type::Void, Object, Unit.functionId(Destructor));
  } else {
    llvm::SmallVector<std::pair<ValueId, QualType>> Outputs;
    spoilPointees(Object, Ty, Outputs);
    B.emit(Op::External, ir::Type::Void, {}, 0, ir::MaySynchronise);
    for (ValueId Place : llvm::make_first_range(Outputs))
      B.emit(Op::Clobber, ir::Type::Void, Place, 0, ir::Presumed);
  }
}

void Lowering::destroyParts(ValueId Object, const CXXRecordDecl *Class) {
  if (Class->isUnion() || Class->isDependentType())
    return;
  llvm::SmallVector<const FieldDecl *> Fields(Class->fields());
  for (const FieldDecl *Field : llvm::reverse(Fields))
    destroy(B.offset(Object, Layout.offsetOf(Field)), Field->getType());
  for (const CXXBaseSpecifier &Base : llvm::reverse(Class->bases()))
    destroy(B.offset(Object, Layout.offsetOf(Class, Base)), Base.getType());
}

} // namespace warplint
