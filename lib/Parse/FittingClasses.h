// A template's parameter may stand for a class of traits, of arguments or of
// policies. The members that the text asks of it tell which class is meant.

#ifndef WARPLINT_PARSE_FITTINGCLASSES_H
#define WARPLINT_PARSE_FITTINGCLASSES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <set>
#include <string>

namespace clang {
class CXXRecordDecl;
class FunctionDecl;
} // namespace clang

namespace warplint {

using MemberNames = std::set<std::string>;

/// By the name of a dependent type, which mostly stays the same as it is handed
/// from one template to the next.
using AskedMembers = llvm::StringMap<MemberNames>;

void addAskedMembers(const clang::FunctionDecl &Pattern, AskedMembers &Asked);

/// Whether so many of the members suffice. A template may ask for the others
/// only of a class that has them.
inline bool isMostOf(size_t Count, const MemberNames &Asked) {
  return Count && 3 * Count >= 2 * Asked.size();
}

/// The class, or the text of a class template, that has the most of these
/// members and the fewest others. Null if none has enough.
clang::CXXRecordDecl *
findFittingClass(llvm::ArrayRef<clang::CXXRecordDecl *> Classes,
                 const MemberNames &Asked);

/// What a template asks of a parameter that no class of its unit fits.
struct LackedClass {
  /// The template's canonical path.
  std::string File;
  MemberNames Members;
};

} // namespace warplint

#endif
