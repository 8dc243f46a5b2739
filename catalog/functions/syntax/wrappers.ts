/** Calls that surely hand back a function like the one given. The catalog knows only these, and DRY accepts more. */
export const SURE_WRAPPER =
  /^(?:memo|memoi[sz]e\w*|forwardRef|use\w*Callback|useEvent|useEffectEvent|debounce|throttle|once|observer|cache)$/;
