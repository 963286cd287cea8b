/* From a text to its tokens, with the user's -D options applied. */
#pragma once

#include "lang/smv/model.h"
#include "lang/smv/parser.h"

/* A parser at the start of the model's own text. Close its scratch arena when done. */
smv_parser smv_open_model(smv_model *model, const source *text, const smv_options *options);

/* Likewise for a later text, which may use the model's macros. */
smv_parser smv_open_text(smv_model *model, const source *text);
