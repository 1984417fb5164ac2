#include "Parse/ParseWatchers.h"
#include "Frontend/Libraries.h"
#include "Parse/FillHoles.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace warplint {

/// The canonical path of the user's file that holds Where, or an empty string.
static std::string userFileAt(SourceLocation Where,
                              const SourceManager &Sources,
                              SourceStore &Store) {
  if (Where.isInvalid())
    return "";
  Where = Sources.getExpansionLoc(Where);
  StringRef Name = Sources.getFilename(Where);
  if (Name.empty() || SourceFileSystem::isSynthetic(Name) ||
      Sources.isInSystemHeader(Where))
    return "";
  return SourceFileSystem::canonicalName(Name, Store);
}

/// nvcc accepts these, and Clang goes on as if it did too. A stand-in with no
/// body is "undefined" when it is used with a local type.
static bool isHarmless(unsigned Id) {
  return llvm::is_contained<unsigned>(
      {diag::err_typename_missing, diag::err_template_kw_missing,
       diag::err_missing_dependent_template_keyword,
       diag::err_template_param_shadow, diag::err_member_extra_qualification,
       diag::err_switch_into_protected_scope,
       diag::err_goto_into_protected_scope, diag::err_alignas_underaligned,
       diag::err_pragma_loop_precedes_nonloop, diag::err_c99_array_usage_cxx,
       diag::err_undefined_internal_type, diag::err_found_in_dependent_base,
       diag::err_typecheck_invalid_restrict_not_pointer},
      Id);
}

static bool needsExtensions(unsigned Id, StringRef Message) {
  return Id == diag::err_bad_reinterpret_cast_small_int ||
         Id == diag::err_pp_bad_paste || Message.contains("'__int64'") ||
         Message.contains("'__forceinline'") || Message.contains("'__assume'");
}

/// Clang keeps a constant that an unknown one decides, though it cannot work it
/// out, or tell that the device may use it.
static bool isAboutUnknownConstant(const Diagnostic &Info) {
  if (Info.getID() != diag::err_ref_bad_target &&
      Info.getID() != diag::err_constexpr_var_requires_const_init)
    return false;
  for (unsigned At = 0; At < Info.getNumArgs(); ++At)
    if (Info.getArgKind(At) == DiagnosticsEngine::ak_nameddecl) {
      const auto *Variable = dyn_cast<VarDecl>(
          // NOLINTNEXTLINE(performance-no-int-to-ptr)
          reinterpret_cast<const NamedDecl *>(Info.getRawArg(At)));
      return Variable && Variable->getType().isConstQualified() &&
             Variable->getASTContext().Idents.find(UnknownTypeName) !=
                 Variable->getASTContext().Idents.end();
    }
  return false;
}

static bool isAmongOwnTypes(const Diagnostic &Info) {
  if (Info.getID() != diag::err_ovl_ambiguous_oper_binary)
    return false;
  for (unsigned At = 0; At < Info.getNumArgs(); ++At) {
    if (Info.getArgKind(At) != DiagnosticsEngine::ak_qualtype)
      continue;
    QualType Ty = QualType::getFromOpaquePtr(
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        reinterpret_cast<void *>(Info.getRawArg(At)));
    const TagDecl *Class = Ty->getAsTagDecl();
    if (Class ? isa<ClassTemplateSpecializationDecl>(Class) || !isUsers(Class)
              : !Ty->isIntegerType())
      return false;
  }
  return true;
}

/// The name of the class or namespace that a member was looked for in.
static StringRef scopeIn(StringRef Message) {
  return Message.split("' in ").second;
}

static ParseError::Lack lackOf(unsigned Id, StringRef Message) {
  using Lack = ParseError::Lack;
  switch (Id) {
  case diag::err_undeclared_var_use:
  case diag::err_undeclared_use:
  case diag::err_no_template:
  case diag::err_expected_namespace_name:
  case diag::err_expected_class_name:
    return Lack::Name;
  case diag::err_no_member:
  case diag::err_no_member_template:
  case diag::err_typename_nested_not_found:
    return scopeIn(Message).starts_with("'" + UnknownTypeName.str())
               ? Lack::Member
           : scopeIn(Message).starts_with("namespace") ||
                   scopeIn(Message).starts_with("the global")
               ? Lack::Name
               : Lack::Nothing;
  case diag::err_bad_cxx_cast_generic:
    return (Message.starts_with("reinterpret_cast") ||
            Message.starts_with("const_cast")) &&
                   Message.split(" to ").first.contains(UnknownTypeName)
               ? Lack::Conversion
               : Lack::Nothing;
  // An unknown type has a `begin` and an `end`, for the loops over it.
  case diag::err_bound_member_function:
    return Lack::Member;
  case diag::err_ovl_no_viable_function_in_call:
  case diag::err_ovl_ambiguous_call:
    return Lack::Overload;
  case diag::err_unknown_typename:
    return Message.contains("'$") ? Lack::Type : Lack::Name;
  case diag::err_template_arg_must_be_type:
    return Lack::Type;
  case diag::err_template_arg_must_be_expr:
  case diag::err_unexpected_typedef:
    return Lack::Value;
  case diag::err_expr_not_cce:
    return Message.starts_with("constexpr if") ? Lack::ConstantCondition
                                               : Lack::Nothing;
  default:
    return Lack::Nothing;
  }
}

void ErrorCollector::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                      const Diagnostic &Info) {
  if (Level != DiagnosticsEngine::Note) {
    InError = Level >= DiagnosticsEngine::Error && !isHarmless(Info.getID()) &&
              !isAboutUnknownConstant(Info);
    if (InError)
      add(Level, Info);
  }
  // The notes of an error in a library lead back to the user's code.
  if (InError && !Errors.empty() && Errors.back().File.empty() &&
      Info.hasSourceManager()) {
    const SourceManager &Sources = Info.getSourceManager();
    Errors.back().File = userFileAt(Info.getLocation(), Sources, Store);
    Errors.back().Line = Sources.getExpansionLineNumber(Info.getLocation());
  }
}

void ErrorCollector::add(DiagnosticsEngine::Level Level,
                         const Diagnostic &Info) {
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  ParseError &Added = Errors.emplace_back();
  Added.Message = Message.str();
  Added.IsFatal = Level == DiagnosticsEngine::Fatal;
  Added.IsDirective = Info.getID() == diag::err_pp_hash_error;
  Added.IsFlag = Info.getID() >= diag::DIAG_START_DRIVER &&
                 Info.getID() < diag::DIAG_START_FRONTEND;
  Added.IsSyntax = !Added.IsDirective && Info.getID() < diag::DIAG_START_AST;
  Added.IsSharedConstructor = Info.getID() == diag::err_shared_var_init;
  Added.IsVoidArithmetic =
      Info.getID() == diag::err_typecheck_pointer_arith_void_type;
  Added.NeedsExtensions = needsExtensions(Info.getID(), Message);
  Added.IsRedefinition = Message.starts_with("redefinition");
  Added.IsAmongOwnTypes = isAmongOwnTypes(Info);
  Added.Lacks = lackOf(Info.getID(), Message);
  if (Info.hasSourceManager() && Info.getLocation().isValid()) {
    const SourceManager &Sources = Info.getSourceManager();
    SourceLocation Spelt = Info.getLocation();
    // What fills a hole may be a macro.
    if (Spelt.isMacroID() && SourceFileSystem::isSynthetic(Sources.getFilename(
                                 Sources.getSpellingLoc(Spelt))))
      Spelt = Sources.getImmediateMacroCallerLoc(Spelt);
    Spelt = Sources.getSpellingLoc(Spelt);
    Added.SpellingFile = userFileAt(Spelt, Sources, Store);
    Added.SpellingOffset = Sources.getFileOffset(Spelt);
  }
}

PreprocessorWatcher &PreprocessorWatcher::watch(Preprocessor &Watched,
                                                SourceFileSystem &Files,
                                                SourceStore &Store,
                                                ParseResult &Result) {
  auto Owned = std::make_unique<PreprocessorWatcher>(Watched.getSourceManager(),
                                                     Files, Store, Result);
  PreprocessorWatcher &Watcher = *Owned;
  Watched.addPPCallbacks(std::move(Owned));
  return Watcher;
}

void PreprocessorWatcher::LexedFileChanged(FileID File,
                                           LexedFileChangeReason Reason,
                                           SrcMgr::CharacteristicKind Kind,
                                           FileID, SourceLocation) {
  Current = userFileAt(Sources.getLocForStartOfFile(File), Sources, Store);
  if (SrcMgr::isSystem(Kind)) {
    Current.clear();
    Result.UsesFramework |= Files.isFramework(
        Sources.getFilename(Sources.getLocForStartOfFile(File)));
  }
  Files.setIncluder(Current);
  if (Reason == LexedFileChangeReason::EnterFile && !Current.empty()) {
    unsigned Lines =
        Sources.getLineNumber(File, Sources.getFileIDSize(File)) + 2;
    Inclusions[File] = {Current, llvm::BitVector(Lines, true)};
  }
}

void PreprocessorWatcher::SourceRangeSkipped(SourceRange Range,
                                             SourceLocation End) {
  auto Inclusion = Inclusions.find(Sources.getFileID(Range.getBegin()));
  unsigned First = Sources.getExpansionLineNumber(Range.getBegin()) + 1;
  unsigned Last = Sources.getExpansionLineNumber(End);
  if (Inclusion != Inclusions.end() && First < Last)
    Inclusion->second.second.reset(First, Last);
}

bool PreprocessorWatcher::FileNotFound(StringRef Name) {
  if (!Current.empty())
    Result.MissingHeaders.insert(Name.str());
  return true;
}

void PreprocessorWatcher::finish() {
  for (const auto &[File, Inclusion] : Inclusions)
    Result.Visible.Files[Inclusion.first] |= Inclusion.second;
  Result.UnreadableFiles = Files.unreadable();
}

} // namespace warplint
