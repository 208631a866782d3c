/* The tables, as the steps that lead from an empty file to the present format. */
#pragma once

/* In the file's header, so that nobody else's database is taken for ours: "uttt". */
enum {
    SCHEMA_APPLICATION_ID = 0x75747474
};

int schema_version(void);

/* The SQL that turns format `from` into the next. */
const char *schema_step(int from);
