"""What stands between the network and the Flask application: processes, connections and time."""
