import time


def until(condition):
    """For what another thread or process is about to do."""
    for _ in range(6_000):
        if outcome := condition():
            return outcome
        time.sleep(0.01)
    raise TimeoutError
