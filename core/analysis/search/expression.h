#pragma once

#include "camscope/model/recording.h"
#include "core/analysis/search/search_number.h"

namespace camscope {

enum class Operation : std::uint8_t {
    // These push a number.
    Constant,
    Load,
    FrameNumber,
    // These replace the top number.
    Negate,
    Not,
    Abs,
    IsNan,
    // These replace the top two numbers with one.
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    BitOr,
    BitXor,
    BitAnd,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
};

struct Instruction {
    Operation operation{};
    SearchNumber constant{};
    std::size_t column = 0; ///< Of the expression's columns.
    FrameIndex lag = 0;     ///< How many frames back a column or the frame number is read.
};

/// A program for a stack machine, with the columns that it reads.
struct Expression {
    std::vector<Instruction> program;
    std::vector<Column> columns;  ///< A text is a number here, which is the same in all of them.
    bool hasWideIntegers = false; ///< Bit operators then work on 64 bits rather than 32.
};

/// Reads the language of docs/guide/plots-and-events.md. Throws an Error that names the position and the
/// cause.
Expression parseExpression(const Recording& recording, std::string_view text);

} // namespace camscope
