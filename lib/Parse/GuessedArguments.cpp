#include "Parse/GuessedArguments.h"
#include "Frontend/Libraries.h"
#include "Parse/Specialise.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace warplint {

/// With floats, with halves and with integers.
constexpr size_t ListsOfTypes = 3;

/// What a `static_assert` that rejects the usual values may want.
constexpr unsigned OtherValues[] = {32, 64, 16, 8, 256, 1, 2, 1024};

static bool hasWord(const NamedDecl &Param,
                    std::initializer_list<StringRef> Words) {
  return llvm::any_of(Words, [&](StringRef Word) {
    return nameOf(&Param).contains_insensitive(Word);
  });
}

static unsigned usualValue(const NamedDecl &Param, unsigned Guess) {
  static_assert(GuessCount == 2, "each kind of parameter has two values");
  bool CountsThreads = hasWord(Param, {"thread"});
  if (hasWord(Param, {"warpsize", "warp_size"}) ||
      (CountsThreads && hasWord(Param, {"perwarp", "per_warp"})))
    return 32;
  if (CountsThreads &&
      hasWord(Param, {"perblock", "per_block", "percta", "per_cta"}))
    return Guess ? 256 : 128;
  if (hasWord(Param, {"vec", "per", "unroll", "stage", "item", "pack", "warps",
                      "cluster"}))
    return Guess ? 2 : 4;
  if (hasWord(Param, {"thread", "block", "head", "hidden"}))
    return Guess ? 256 : 128;
  return Guess ? 16 : 32;
}

static TemplateArgumentLoc integer(Sema &Actions, QualType Ty, int64_t Number,
                                   SourceLocation Where) {
  return Actions.getTrivialTemplateArgumentLoc(
      TemplateArgument(Actions.Context,
                       Actions.Context.MakeIntValue(Number, Ty), Ty),
      Ty, Where);
}

static TemplateArgumentLoc type(Sema &Actions, QualType Ty,
                                SourceLocation Where) {
  return {Ty, Actions.Context.getTrivialTypeSourceInfo(Ty, Where)};
}

/// Mode is the number of the guess for flags and enumerations.
static std::optional<TemplateArgumentLoc> usualArgument(Sema &Actions,
                                                        const NamedDecl &Param,
                                                        unsigned Guess,
                                                        unsigned Mode) {
  ASTContext &Context = Actions.Context;
  SourceLocation Where = Param.getLocation();
  if (isa<TemplateTypeParmDecl>(Param))
    return type(Actions,
                hasWord(Param, {"id", "ind", "int", "offset", "size", "count"})
                    ? Context.IntTy
                    : Context.FloatTy,
                Where);
  const auto *Value = dyn_cast<NonTypeTemplateParmDecl>(&Param);
  if (!Value)
    return std::nullopt;
  QualType Ty = Value->getType().getCanonicalType().getUnqualifiedType();
  if (Ty->isDependentType())
    return std::nullopt;
  if (const auto *Enumeration = Ty->getAs<EnumType>()) {
    llvm::SmallVector<const EnumConstantDecl *> Named(
        Enumeration->getDecl()->enumerators());
    if (Named.empty())
      return std::nullopt;
    return integer(Actions, Ty,
                   Named[Mode % Named.size()]->getInitVal().getExtValue(),
                   Where);
  }
  if (!Ty->isIntegerType())
    return std::nullopt;
  return integer(Actions, Ty,
                 Ty->isBooleanType() ? Mode : usualValue(Param, Guess), Where);
}

/// A `double` if the unit does not know CUDA's `half`.
static QualType halfType(ASTContext &Context) {
  for (NamedDecl *Each :
       Context.getTranslationUnitDecl()->lookup(&Context.Idents.get("half")))
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(Each))
      return Alias->getUnderlyingType().getCanonicalType();
  return Context.DoubleTy;
}

static bool isSpelt(ArrayRef<TemplateArgumentLoc> Spelt, size_t Position) {
  return Position < Spelt.size() &&
         !Spelt[Position].getArgument().isInstantiationDependent();
}

/// How many parameters have to be given an argument.
static size_t countGiven(const TemplateParameterList &Params, size_t Spelt) {
  size_t Count = Params.size();
  for (; Count > Spelt; --Count) {
    const NamedDecl *Last = Params.getParam(Count - 1);
    const auto *Type = dyn_cast<TemplateTypeParmDecl>(Last);
    const auto *Value = dyn_cast<NonTypeTemplateParmDecl>(Last);
    if (!(Type && Type->hasDefaultArgument()) &&
        !(Value && Value->hasDefaultArgument()))
      break;
  }
  return Count;
}

bool spellsAllValues(const TemplateParameterList &Params,
                     ArrayRef<TemplateArgumentLoc> Spelt) {
  for (size_t At = countGiven(Params, Spelt.size()); At--;)
    if (!isSpelt(Spelt, At) && !isa<TemplateTypeParmDecl>(Params.getParam(At)))
      return false;
  return true;
}

static std::vector<ArgumentList>
guessWithMode(Sema &Actions, const TemplateParameterList &Params,
              ArrayRef<TemplateArgumentLoc> Spelt, unsigned Guess,
              unsigned Mode, const ClassChoices &Classes);

/// The class as the argument in each of the lists. Empty if it cannot be one.
static std::vector<QualType> formsOf(Sema &Actions, CXXRecordDecl &Class,
                                     unsigned Guess) {
  ClassTemplateDecl *Template = Class.getDescribedClassTemplate();
  if (!Template)
    return std::vector<QualType>(ListsOfTypes,
                                 Actions.Context.getCanonicalTagType(&Class));
  std::vector<QualType> Forms;
  for (const ArgumentList &Arguments :
       guessWithMode(Actions, *Template->getTemplateParameters(), {}, Guess,
                     /*Mode=*/0, ClassChoices()))
    if (Forms.emplace_back(classFor(Actions, *Template, Arguments)).isNull())
      return {};
  return Forms;
}

static std::vector<ArgumentList>
guessWithMode(Sema &Actions, const TemplateParameterList &Params,
              ArrayRef<TemplateArgumentLoc> Spelt, unsigned Guess,
              unsigned Mode, const ClassChoices &Classes) {
  std::vector<ArgumentList> Lists(ListsOfTypes);
  for (auto [At, Param] : llvm::enumerate(
           Params.asArray().take_front(countGiven(Params, Spelt.size())))) {
    std::optional<TemplateArgumentLoc> Argument =
        isSpelt(Spelt, At) ? Spelt[At]
                           : usualArgument(Actions, *Param, Guess, Mode);
    if (!Argument || Param->isParameterPack())
      return {};
    if (!isa<TemplateTypeParmDecl>(Param) || isSpelt(Spelt, At)) {
      for (ArgumentList &Each : Lists)
        Each.push_back(*Argument);
      continue;
    }
    QualType Usual = Argument->getArgument().getAsType();
    std::vector<QualType> Forms{
        Usual, Usual->isFloatingType() ? halfType(Actions.Context) : Usual,
        Actions.Context.IntTy};
    if (CXXRecordDecl *Class = Classes.lookup(Param))
      Forms = formsOf(Actions, *Class, Guess);
    if (Forms.empty())
      return {};
    for (auto [Each, Form] : llvm::zip_equal(Lists, Forms))
      Each.push_back(type(Actions, Form, Param->getLocation()));
  }
  // Each failure is slow here, and code for matrix units takes only halves.
  if (!Classes.empty())
    std::swap(Lists[0], Lists[1]);
  return Lists;
}

std::vector<ArgumentList> guessArguments(Sema &Actions,
                                         const TemplateParameterList &Params,
                                         ArrayRef<TemplateArgumentLoc> Spelt,
                                         unsigned Guess,
                                         const ClassChoices &Classes) {
  assert(Guess < GuessCount && "no such guess");
  // An option may need members that the class at hand lacks.
  unsigned Mode = Classes.empty() ? Guess : 0;
  return guessWithMode(Actions, Params, Spelt, Guess, Mode, Classes);
}

std::vector<ArgumentList> varyValues(Sema &Actions,
                                     const TemplateParameterList &Params,
                                     ArrayRef<TemplateArgumentLoc> Spelt,
                                     const ArgumentList &From) {
  std::vector<ArgumentList> Lists;
  auto Vary = [&](bool OfFlags, int64_t Other) {
    for (size_t At = 0; At < From.size(); ++At)
      if (const auto *Value =
              dyn_cast<NonTypeTemplateParmDecl>(Params.getParam(At));
          Value && !isSpelt(Spelt, At) && !Value->getType()->isEnumeralType() &&
          Value->getType()->isBooleanType() == OfFlags)
        Lists.emplace_back(From)[At] =
            integer(Actions, Value->getType().getCanonicalType(), Other,
                    Value->getLocation());
  };
  Vary(/*OfFlags=*/true, 0);
  for (unsigned Other : OtherValues)
    Vary(/*OfFlags=*/false, Other);
  return Lists;
}

} // namespace warplint
