/* Stands in for the worker threads, the search and the pictures, each of which takes milliseconds.
 */
#pragma once

/* Does the jobs that wait, on this thread, and reports them. */
void fake_engine_run(void);
