// A run-time compiler puts a template together with the classes that it takes,
// so neither's header need include the other's.

#ifndef WARPLINT_PARSE_CLASSHEADERS_H
#define WARPLINT_PARSE_CLASSHEADERS_H

#include "Parse/Parse.h"

namespace warplint {

/// For each class that the parse lacked, the header in its template's folder
/// that is likeliest to define one.
std::set<std::string> findClassHeaders(SourceStore &Store,
                                       const ParseResult &Parsed);

} // namespace warplint

#endif
