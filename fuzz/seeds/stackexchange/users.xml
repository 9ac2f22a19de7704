<?xml version="1.0" encoding="utf-8"?>
<users>
  <row Id="5" DisplayName="Ana" />
  <row Id="6" DisplayName="Bo" />
  <row Id="7" DisplayName="Bo" />
</users>