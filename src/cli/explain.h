/* Explanations as text for people, and their pictures as files. */
#pragma once

#include "cli/terminal.h"
#include "kripke.h"

/* What the states' numbers stand for; nothing if they have names. */
void show_explained_states(const screen *out, const kripke_explanation *shown);

void show_explanation(const screen *out, const kripke_explanation *shown);

/* A {} in `pattern` becomes the number of each property. False, after a message, if a picture was
 * not saved or there is none. */
bool save_pictures(const kripke_report *report, const char *pattern);
