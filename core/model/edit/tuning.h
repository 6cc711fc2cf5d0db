#pragma once

#include "camscope/model/edit.h"

namespace camscope {

/// An edit in the user's list, where it can be switched off without being lost.
struct ListedEdit {
    Edit edit;
    bool isOn = true;

    friend bool operator==(const ListedEdit&, const ListedEdit&) = default;
};

/// A named set of edits.
struct Variant {
    std::string name = "Main";
    std::vector<ListedEdit> edits{};

    /// Those that are switched on.
    EditList active() const;

    /// Puts `edit` last, and drops the active ones that it hides entirely.
    void add(const Edit& edit);

    friend bool operator==(const Variant&, const Variant&) = default;
};

/// A user's variants for one rig. There is always at least one.
struct Tuning {
    std::vector<Variant> variants{Variant{}};
    std::size_t chosen = 0;

    static Tuning of(const EditList& edits);

    Variant& current() { return variants.at(chosen); }
    const Variant& current() const { return variants.at(chosen); }

    friend bool operator==(const Tuning&, const Tuning&) = default;
};

struct Bookmark {
    FrameIndex frame = 0;
    std::string note;

    friend bool operator==(const Bookmark&, const Bookmark&) = default;
};

} // namespace camscope
