#pragma once

#include "camscope/model/recording.h"

namespace camscope {

/// The texts of --set and --at, which can be read only once the file has named its rig.
struct EditArguments {
    std::vector<std::string> settings;
    std::vector<std::string> timed;

    bool empty() const { return settings.empty() && timed.empty(); }

    /// The edits, with every --set before any --at, whose frames are the source's own numbers. A --set that
    /// can have no effect adds a warning to `recording`. Throws an Error that quotes the argument.
    EditList resolve(Recording& recording) const;

    /// The reverse of resolve().
    static EditArguments of(const Recording& recording, const EditList& edits);

    /// As they are typed into a shell. No part of an edit needs quoting.
    std::string commandLine() const;

    /// The reverse of commandLine(). Throws an Error for any other word.
    static EditArguments parse(const std::string& commandLine);
};

} // namespace camscope
