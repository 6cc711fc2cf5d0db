#pragma once

#include "camscope/model/rig.h"

/// Tells a directive that has a slip in it from a comment that happens to begin as one does. A comment is
/// taken for a directive only if all of it is a keyword, a field and a value, with no other words.
namespace camscope {

/// A quick test, which passes all that directiveMeantBy() would find.
bool mayBeMistypedDirective(std::string_view comment);

/// The form of the directive that `comment` is an attempt at, such as "set NAME = VALUE". `rig` is the
/// file's.
std::optional<std::string_view> directiveMeantBy(std::string_view comment, const Rig* rig);

/// Whether what follows "set", though it has a '=', is a sentence about something that no rig has.
bool isProseAboutSetting(std::string_view text);

} // namespace camscope
