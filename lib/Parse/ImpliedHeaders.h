// The toolkit's and the standard library's headers that an absent header would
// have included.

#ifndef WARPLINT_PARSE_IMPLIEDHEADERS_H
#define WARPLINT_PARSE_IMPLIEDHEADERS_H

#include "Parse/Parse.h"

namespace warplint {

/// Adds the text that declares what the errors lack of them. Returns whether
/// any was new.
bool findImpliedHeaders(const ParseResult &Parsed,
                        std::set<std::string> &Implied);

} // namespace warplint

#endif
