/* --check --connect for one account. It uses a device of its own, and removes that afterwards. */
#pragma once

#include "chat/chat.h"

gboolean matrix_probe(const ConfigSection *section, World *world);
